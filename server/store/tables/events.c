#include "store/tables/events.h"

#include "base/date.h"
#include "store/tables/boards.h"

#include <string.h>

static void read_courses(Db *db, StoreEvent *event) {
    AUTO_CLEAR(DbQuery) query = db_query(
        db, "SELECT course, board, by_word FROM event_courses WHERE event = ? ORDER BY position",
        DB_ARGS(db_int(event->number)));
    while (event->course_count < EVENT_MAX_COURSES && query_next(&query)) {
        StoreEventCourse *course = &event->courses[event->course_count++];
        g_strlcpy(course->course, query_text(&query, 0), COURSE_NAME_SIZE);
        g_strlcpy(course->board, query_text(&query, 1), COURSE_NAME_SIZE);
        g_strlcpy(course->by_word, query_text(&query, 2), COURSE_NAME_SIZE);
    }
}

void events_read(const DbQuery *query, StoreEvent *event) {
    *event = (StoreEvent){.number = query_int(query, 0),
                          .kind = (EventKind)query_enum(query, 3, EVENT_KIND_COUNT),
                          .opens_at = query_int(query, 4),
                          .closes_at = query_int(query, 5),
                          .live_only = query_int(query, 6),
                          .secret = query_int(query, 7),
                          .hold = (uint32_t)query_int(query, 8),
                          .with_dailies = query_int(query, 9),
                          .frozen = query_int(query, 10),
                          .final_at = query_int(query, 11)};
    g_strlcpy(event->name, query_text(query, 1), sizeof event->name);
    text_store(event->title, sizeof event->title, query_text(query, 2));
    read_courses(query->db, event);
}

void events_insert(Db *db, const StoreEvent *event) {
    int64_t number = db_new_id(db, "SELECT max(id) FROM events");
    db_forget(db);
    db_run(db,
           "INSERT INTO events (name, title, kind, opens_at, closes_at, live_only, secret, hold, "
           "with_dailies, id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           DB_ARGS(db_text(event->name), db_text(event->title), db_int(event->kind),
                   db_int(event->opens_at), db_int(event->closes_at), db_bool(event->live_only),
                   db_bool(event->secret), db_int(event->hold), db_bool(event->with_dailies),
                   db_int(number)));
    for (size_t i = 0; i < event->course_count; i++) {
        db_run(db,
               "INSERT INTO event_courses (course, event, position, board, by_word) "
               "VALUES (?, ?, ?, ?, ?)",
               DB_ARGS(db_text(event->courses[i].course), db_int(number), db_int((int64_t)i),
                       db_text(event->courses[i].board), db_text(event->courses[i].by_word)));
    }
}

bool store_event_has_course(const StoreEvent *event, const char *course) {
    for (size_t i = 0; i < event->course_count; i++) {
        if (strcmp(event->courses[i].course, course) == 0) {
            return true;
        }
    }
    return false;
}

static int32_t day_of(int64_t time) {
    return (int32_t)(time / DATE_SECONDS_PER_DAY);
}

/* The daily or the week that a day is in, without its course. */
static StoreEvent recurring(EventKind kind, int32_t day) {
    bool is_daily = kind == EVENT_KIND_DAILY;
    int32_t first = is_daily ? day : date_monday(day);
    StoreEvent event = {.kind = kind,
                        .opens_at = (int64_t)first * DATE_SECONDS_PER_DAY,
                        .closes_at = (int64_t)(first + (is_daily ? 1 : 7)) * DATE_SECONDS_PER_DAY,
                        .live_only = is_daily,
                        .course_count = 1};
    char date[DATE_TEXT_SIZE];
    date_format(date, first);
    g_snprintf(event.name, sizeof event.name, "%s-%s", event_kind_names[kind], date);
    g_snprintf(event.title, sizeof event.title, "%s %s", is_daily ? "Daily" : "Week of", date);
    if (is_daily) {
        store_daily_board(event.courses[0].board, day);
    } else {
        event_board_name(event.courses[0].board, event.name, 1);
    }
    return event;
}

/* Takes "daily", "week", and either with "-DATE". */
static bool parse_recurring(const char *name, int32_t today, StoreEvent *event) {
    for (EventKind kind = EVENT_KIND_DAILY; kind <= EVENT_KIND_WEEK; kind++) {
        const char *word = event_kind_names[kind];
        const char *rest = g_str_has_prefix(name, word) ? name + strlen(word) : NULL;
        int32_t day = today;
        if (rest && (!*rest || (*rest == '-' && date_parse(rest + 1, &day)))) {
            *event = recurring(kind, day);
            return true;
        }
    }
    return false;
}

bool events_is_recurring_name(const char *name) {
    StoreEvent event;
    return parse_recurring(name, 0, &event);
}

static Course *new_week_tower(SimMode mode, const StoreEvent *week) {
    return course_new_climb(mode, course_featured_seed(day_of(week->opens_at)));
}

bool events_find(Db *db, const char *name, int64_t now, StoreEvent *event, Error **error) {
    bool recurs = parse_recurring(name, day_of(now), event);
    AUTO_FREE char *stored_name = g_ascii_strdown(recurs ? event->name : name, -1);
    AUTO_CLEAR(DbQuery) query =
        db_query(db, SELECT_EVENTS "WHERE name = ?", DB_ARGS(db_text(stored_name)));
    if (query_next(&query)) {
        events_read(&query, event);
        return true;
    }
    if (db->error) {
        return error_set(error, db->error->code, "%s", db->error->message);
    }
    if (!recurs || now < event->opens_at) {
        return error_set(error, ERROR_NOT_FOUND,
                         recurs ? "%s has not opened yet" : "there is no event called %s", name);
    }
    if (event->kind == EVENT_KIND_WEEK) {
        AUTO(Course) tower = new_week_tower(COURSE_FEATURED_MODE, event);
        g_strlcpy(event->courses[0].course, tower->id, COURSE_NAME_SIZE);
    }
    event->frozen = now >= event->closes_at;
    return true;
}

static void begin(Db *db, StoreEvent *event, const char *course) {
    AUTO_CLEAR(DbQuery) begun =
        db_query_kept(db, "SELECT 1 FROM events WHERE name = ?", DB_ARGS(db_text(event->name)));
    if (!query_next(&begun)) {
        g_strlcpy(event->courses[0].course, course, COURSE_NAME_SIZE);
        events_insert(db, event);
    }
}

void events_begin_daily(Db *db, const char *board, const char *course) {
    int32_t day;
    if (date_parse(board + strlen("daily:"), &day)) {
        StoreEvent daily = recurring(EVENT_KIND_DAILY, day);
        begin(db, &daily, course);
    }
}

void events_begin_week(Db *db, const Course *course, int64_t now) {
    if (course->sim.mode == COURSE_FEATURED_MODE &&
        course->sim.seed == course_featured_seed(day_of(now))) {
        StoreEvent week = recurring(EVENT_KIND_WEEK, day_of(now));
        begin(db, &week, course->id);
    }
}

void events_keep_rush_week(Db *db, int64_t now) {
    StoreEvent week = recurring(EVENT_KIND_WEEK, day_of(now));
    AUTO(Course) tower = new_week_tower(MODE_RUSH, &week);
    int64_t open = db_run(db, "SELECT id FROM boards WHERE name = ?", DB_ARGS(db_text(tower->id)));
    if (!open) {
        return;
    }
    begin(db, &week, tower->id);
    int64_t board = boards_new_id(db);
    db_run(db,
           "INSERT INTO boards (id, name, course, mode, total, record, played_at) "
           "SELECT ?, ?, course, mode, total, record, played_at FROM boards WHERE id = ?",
           DB_ARGS(db_int(board), db_text(week.courses[0].board), db_int(open)));
    db_run(db,
           "INSERT INTO entries (player, board, sort, run, tag, hidden, record) "
           "SELECT player, ?, sort, run, tag, hidden, FALSE FROM entries WHERE board = ?",
           DB_ARGS(db_int(board), db_int(open)));
}
