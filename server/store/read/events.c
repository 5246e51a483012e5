/* The queries of event_reader.h that find events. standings.c has the rest. */
#include "store/tables/events.h"
#include "base/macros.h"
#include "store/read/reader_private.h"

/* With a season's start, end and `with_dailies`, this finds its parts. */
#define IN_SEASON "WHERE closes_at > ?1 AND closes_at <= ?2 AND (kind = 0 OR (kind = 2 AND ?3)) "
_Static_assert(EVENT_KIND_SINGLE == 0 && EVENT_KIND_DAILY == 2, "the queries here name them so");

static bool is_held(StoreReader *reader, const StoreEvent *event) {
    if (event->kind == EVENT_KIND_SEASON) {
        return db_run(reader->db, "SELECT 1 FROM events " IN_SEASON "AND final_at = 0",
                      DB_ARGS(db_int(event->opens_at), db_int(event->closes_at),
                              db_bool(event->with_dailies)));
    }
    g_autoptr(GArray) held = store_held_runs(reader, event, NULL);
    return !held || held->len > 0;
}

/* Needs all queries to have ended, as it may load rankings. */
static void complete(StoreReader *reader, StoreEvent *event, int64_t now, bool with_secrets) {
    if (event->frozen) {
        bool waits = !event->final_at && is_held(reader, event);
        event->phase = waits ? EVENT_PHASE_HELD : EVENT_PHASE_FINAL;
    } else {
        event->phase = now < event->opens_at    ? EVENT_PHASE_UPCOMING
                       : now < event->closes_at ? EVENT_PHASE_OPEN
                                                : EVENT_PHASE_CLOSING;
    }
    bool hides = event->secret && event->phase == EVENT_PHASE_UPCOMING && !with_secrets;
    for (size_t i = 0; hides && i < event->course_count; i++) {
        event->courses[i].course[0] = event->courses[i].by_word[0] = '\0';
    }
}

bool store_find_event(StoreReader *reader, const char *name, int64_t now, StoreEvent *event,
                      Error **error) {
    bool is_found = events_find(reader->db, name, now, event, error);
    if (is_found) {
        complete(reader, event, now, false);
    }
    return db_check(reader->db, error) && is_found;
}

static GArray *list(StoreReader *reader, const char *sql, const DbValue *args,
                    const StoreEventQuery *wanted, Error **error) {
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(StoreEvent));
    DbQuery query = db_query(reader->db, sql, args);
    while (query_next(&query)) {
        StoreEvent event;
        events_read(&query, &event);
        g_array_append_val(events, event);
    }
    query_end(&query);
    if (!db_check(reader->db, error)) {
        return NULL;
    }
    for (guint i = 0; i < events->len; i++) {
        complete(reader, &g_array_index(events, StoreEvent, i), wanted->now, wanted->with_secrets);
    }
    return db_check(reader->db, error) ? TAKE(events) : NULL;
}

GArray *store_events(StoreReader *reader, const StoreEventQuery *query, Error **error) {
    static const char *const sql[] = {
        [EVENTS_LISTED] = SELECT_EVENTS
        "WHERE kind < 2 ORDER BY closes_at <= ?1, opens_at > ?1, CASE WHEN closes_at <= ?1 "
        "THEN -closes_at WHEN opens_at > ?1 THEN opens_at ELSE closes_at END, id "
        "LIMIT ?2 OFFSET ?3",
        [EVENTS_UNFINISHED] = SELECT_EVENTS "WHERE final_at = 0 ORDER BY id LIMIT ?2 OFFSET ?3",
        [EVENTS_FINAL] =
            SELECT_EVENTS "WHERE final_at > 0 ORDER BY final_at DESC, id DESC LIMIT ?2 OFFSET ?3",
    };
    return list(reader, sql[query->filter],
                DB_ARGS(db_int(query->now), db_int(query->limit), db_int(query->offset)), query,
                error);
}

GArray *store_season_parts(StoreReader *reader, const StoreEvent *season, int64_t now,
                           Error **error) {
    return list(
        reader, SELECT_EVENTS IN_SEASON "ORDER BY closes_at, id",
        DB_ARGS(db_int(season->opens_at), db_int(season->closes_at), db_bool(season->with_dailies)),
        &(StoreEventQuery){.now = now}, error);
}

bool store_has_earlier_event(StoreReader *reader, const StoreEvent *event) {
    return db_run(reader->db, "SELECT 1 FROM events WHERE kind = ? AND opens_at < ? LIMIT 1",
                  DB_ARGS(db_int(event->kind), db_int(event->opens_at)));
}

char **store_secret_courses(StoreReader *reader, int64_t now, Error **error) {
    g_autoptr(GStrvBuilder) courses = g_strv_builder_new();
    AUTO_CLEAR(DbQuery) query = db_query(
        reader->db,
        "SELECT course FROM events JOIN event_courses ON event = events.id WHERE final_at = 0 "
        "AND NOT EXISTS (SELECT 1 FROM boards WHERE boards.name = event_courses.course) "
        "GROUP BY course HAVING count(*) FILTER (WHERE NOT secret) = 0 AND min(opens_at) > ?",
        DB_ARGS(db_int(now)));
    while (query_next(&query)) {
        g_strv_builder_add(courses, query_text(&query, 0));
    }
    return db_check(reader->db, error) ? g_strv_builder_end(courses) : NULL;
}

int32_t store_last_rush_daily(StoreReader *reader) {
    return (int32_t)db_run(reader->db, "SELECT day FROM last_rush_daily", NULL);
}
