#include "base/date.h"
#include "store/tables/boards.h"
#include "store/tables/events.h"
#include "store/write/batch.h"
#include "store/write/drafts.h"

#include <string.h>

bool store_check_event_title(const char *title, Error **error) {
    AUTO_FREE char *printable = text_printable(title);
    size_t length = text_char_count(printable);
    return (length > 0 && length <= EVENT_TITLE_MAX_CHARS && g_str_equal(printable, title)) ||
           error_set(error, ERROR_USAGE, "a title is one line of 1 to %d characters",
                     EVENT_TITLE_MAX_CHARS);
}

static bool check_words(const StoreEvent *event, Error **error) {
    if (events_is_recurring_name(event->name)) {
        return error_set(error, ERROR_USAGE,
                         "an event cannot be called %s: dailies and weeks have such names",
                         event->name);
    }
    return store_check_event_title(event->title, error);
}

/* A map that is served first would be seen until the event made it secret. */
static bool check_courses(Db *db, const StoreEvent *event, int64_t now, Error **error) {
    bool may_precede_maps = event->secret && now < event->opens_at;
    for (size_t i = 0; i < event->course_count; i++) {
        const char *course = event->courses[i].course;
        for (size_t before = 0; before < i; before++) {
            if (g_str_equal(course, event->courses[before].course)) {
                return error_set(error, ERROR_USAGE, "%s is named twice", course);
            }
        }
        if (!may_precede_maps && g_str_has_prefix(course, "level:") &&
            !db_run(db, "SELECT 1 FROM served_levels WHERE board = ?", DB_ARGS(db_text(course)))) {
            return error_set(error, ERROR_NOT_FOUND,
                             "the server does not serve %s; put its map in the levels folder, and "
                             "reload",
                             course);
        }
    }
    return event->course_count > 0 || event->kind == EVENT_KIND_SEASON ||
           error_set(error, ERROR_USAGE, "an event needs at least one course");
}

static bool check_times(const StoreEvent *event, Error **error) {
    if (event->closes_at <= event->opens_at) {
        return error_set(error, ERROR_USAGE, "it must end later than it starts");
    }
    return event->kind != EVENT_KIND_SEASON ||
           event->closes_at - event->opens_at <= (int64_t)SEASON_MAX_DAYS * DATE_SECONDS_PER_DAY ||
           error_set(error, ERROR_USAGE, "a season lasts %d days at most", SEASON_MAX_DAYS);
}

static bool create(Db *db, StoreEvent *event, int64_t now, Error **error) {
    if (!check_words(event, error) || !check_times(event, error) ||
        !check_courses(db, event, now, error)) {
        return false;
    }
    if (db_run(db, "SELECT id FROM events WHERE name = ?", DB_ARGS(db_text(event->name)))) {
        return error_set(error, ERROR_REFUSED, "there is an event or season called %s already",
                         event->name);
    }
    if (db_run(db, "SELECT count(*) FROM events WHERE final_at = 0 AND kind < ?",
               DB_ARGS(db_int(EVENT_KIND_DAILY))) >= EVENTS_MAX_UNFINISHED) {
        return error_set(error, ERROR_REFUSED, "%d events are unfinished, which is the limit",
                         EVENTS_MAX_UNFINISHED);
    }
    for (size_t i = 0; i < event->course_count; i++) {
        event_board_name(event->courses[i].board, event->name, i + 1);
    }
    events_insert(db, event);
    return true;
}

static bool close_early(Db *db, StoreEventChange *change, Error **error) {
    StoreEvent *event = &change->event;
    if (change->now < event->opens_at) {
        return error_set(error, ERROR_REFUSED, "%s has not started; `delete` calls it off",
                         event->name);
    }
    change->changed = !event->frozen && change->now < event->closes_at;
    if (change->changed) {
        event->closes_at = change->now;
        db_run(db, "UPDATE events SET closes_at = ? WHERE id = ?",
               DB_ARGS(db_int(change->now), db_int(event->number)));
    }
    return true;
}

static bool delete_unplayed(Db *db, const StoreEvent *event, Error **error) {
    const DbValue *number = DB_ARGS(db_int(event->number));
    if (db_run(db, "SELECT 1 FROM event_courses JOIN boards ON name = board WHERE event = ?",
               number)) {
        return error_set(error, ERROR_REFUSED, "%s has been played, so it stays; `close` ends it",
                         event->name);
    }
    db_run(db, "DELETE FROM event_courses WHERE event = ?", number);
    if (db->is_shared) {
        db_run(db, "DELETE FROM event_handovers WHERE event = ?", number);
    }
    db_run(db, "DELETE FROM events WHERE id = ?", number);
    return true;
}

/* Notes that this server has handed in all that it had. True if every living one has, and no dead
 * one's drafts are left. */
static bool is_last_to_hand_in(WriteBatch *batch, const StoreEvent *event) {
    Db *db = batch->db;
    DbValue number = db_int(event->number);
    db_run(db, "INSERT INTO event_handovers VALUES (?, ?) ON CONFLICT DO NOTHING",
           DB_ARGS(number, db_int(batch->server)));
    /* In this order, as a server may be taken for dead in between. */
    if (db_run(db,
               "SELECT 1 FROM servers WHERE id NOT IN "
               "(SELECT server FROM event_handovers WHERE event = ?)",
               DB_ARGS(number)) ||
        drafts_has_orphans(db)) {
        return false;
    }
    db_run(db, "DELETE FROM event_handovers WHERE event = ?", DB_ARGS(number));
    return true;
}

static void advance(WriteBatch *batch, StoreEventChange *change) {
    Db *db = batch->db;
    const StoreEvent *event = &change->event;
    bool finishes = change->verb == EVENT_VERB_FINISH;
    change->changed = finishes ? event->frozen && !event->final_at
                               : !event->frozen && change->now >= event->closes_at &&
                                     (!db->is_shared || is_last_to_hand_in(batch, event));
    if (change->changed) {
        db_run(db, "UPDATE events SET frozen = TRUE, final_at = ? WHERE id = ?",
               DB_ARGS(db_int(finishes ? change->now : 0), db_int(event->number)));
    }
}

static bool change_event(WriteBatch *batch, StoreEventChange *change, Error **error) {
    StoreEvent *event = &change->event;
    change->changed = change->verb == EVENT_VERB_CREATE || change->verb == EVENT_VERB_DELETE;
    if (change->verb == EVENT_VERB_CREATE) {
        return create(batch->db, event, change->now, error);
    }
    AUTO_FREE char *name = g_strdup(event->name);
    if (!events_find(batch->db, name, change->now, event, error)) {
        return false;
    }
    if (change->verb >= EVENT_VERB_FREEZE) {
        advance(batch, change);
        return true;
    }
    if (event->kind >= EVENT_KIND_DAILY) {
        return error_set(error, ERROR_REFUSED, "%s recurs, and ends by itself", event->name);
    }
    return change->verb == EVENT_VERB_CLOSE ? close_early(batch->db, change, error)
                                            : delete_unplayed(batch->db, event, error);
}

bool batch_change_event(WriteBatch *batch, void *data, Error **error) {
    StoreEventChange *change = data;
    bool is_done = change_event(batch, change, error);
    if (is_done && change->changed) {
        changes_add_news(batch->changes, &(StoreNews){.kind = STORE_NEWS_EVENTS});
    }
    return is_done;
}

bool batch_serve_levels(WriteBatch *batch, void *boards, Error **error G_GNUC_UNUSED) {
    boards_set_served_levels(batch->db, boards);
    /* An event may have followed a renamed map. */
    changes_add_news(batch->changes, &(StoreNews){.kind = STORE_NEWS_EVENTS});
    return true;
}
