#include "store/sync/change_log.h"

#include <sodium.h>
#include <stdatomic.h>

enum {
    ROWS_AT_ONCE = 128
};

struct ChangeLog {
    ChangeTargets targets;
    GMutex lock; /* for `position`, and applying; never held while waiting for the database */
    LogPosition position;
    atomic_bool has_restarted;
    atomic_int_least64_t followed_at_us;
    atomic_uint_least64_t count;
};

static LogPosition read_position(const DbQuery *query) {
    return (LogPosition){query_int(query, 0), query_int(query, 1)};
}

static bool is_same(LogPosition a, LogPosition b) {
    return a.id == b.id && a.token == b.token;
}

static LogPosition find_end(Db *db) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db, "SELECT id, token FROM changes ORDER BY id DESC LIMIT 1", NULL);
    return query_next(&query) ? read_position(&query) : (LogPosition){0};
}

static LogPosition get_position(ChangeLog *log) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&log->lock);
    return log->position;
}

ChangeLog *change_log_new(Db *db, ChangeTargets targets) {
    ChangeLog *log = g_new(ChangeLog, 1);
    *log = (ChangeLog){targets, .position = find_end(db), .followed_at_us = g_get_monotonic_time()};
    g_mutex_init(&log->lock);
    return log;
}

void change_log_free(ChangeLog *log) {
    g_mutex_clear(&log->lock);
    g_free(log);
}

static void forget_all(ChangeLog *log) {
    g_message("this server has missed changes in the database, and reads its boards again");
    rank_cache_clear(log->targets.ranks);
    log->has_restarted = true;
    log->targets.tell(&(StoreNews){.kind = STORE_NEWS_MISSED}, log->targets.data);
}

/* Steps from one position to the next, unless another thread has. No `body` starts anew there. */
static void advance(ChangeLog *log, LogPosition from, LogPosition to, const void *body,
                    size_t size) {
    g_mutex_lock(&log->lock);
    if (is_same(log->position, from)) {
        if (!body || !changes_apply(body, size, &log->targets)) {
            forget_all(log);
        }
        log->position = to;
        log->count++;
    }
    g_mutex_unlock(&log->lock);
}

/* True if there may be more. */
static bool follow_some(ChangeLog *log, Db *db) {
    LogPosition at = get_position(log);
    AUTO_CLEAR(DbQuery) query = db_query(db,
                                         "SELECT id, token, CASE WHEN id > ?1 THEN body END "
                                         "FROM changes WHERE id >= ?1 ORDER BY id LIMIT ?2",
                                         DB_ARGS(db_int(at.id), db_int(ROWS_AT_ONCE)));
    if (!query_next(&query) || !is_same(read_position(&query), at)) {
        LogPosition end = find_end(db);
        if (!end.id) {
            error_put(&db->error, ERROR_DAMAGED, "its log of changes is empty");
            return false;
        }
        advance(log, at, end, NULL, 0);
        return true;
    }
    int count = 1;
    for (; query_next(&query); count++) {
        size_t size;
        const void *body = query_blob(&query, 2, &size);
        advance(log, at, read_position(&query), body, size);
        at = read_position(&query);
    }
    return count == ROWS_AT_ONCE;
}

void change_log_follow(ChangeLog *log, Db *db) {
    int64_t began_us = g_get_monotonic_time();
    while (follow_some(log, db)) {
    }
    if (!db->error) {
        log->followed_at_us = began_us;
    }
}

LogPosition change_log_append(ChangeLog *log, Db *db, const Changes *changes) {
    LogPosition position = {.id = get_position(log).id + 1};
    randombytes_buf(&position.token, sizeof position.token);
    db_run(
        db, "INSERT INTO changes (id, token, body) VALUES (?, ?, ?)",
        DB_ARGS(db_int(position.id), db_int(position.token), db_blob(changes->data, changes->len)));
    return position;
}

void change_log_commit(ChangeLog *log, LogPosition position, const Changes *changes) {
    LogPosition at = get_position(log);
    if (at.id + 1 == position.id) {
        advance(log, at, position, changes->data, changes->len);
    }
}

/* The newest of the old rows stays, as a server that had nothing to do is still at it. Rows that
 * another server is deleting are left to it. */
void change_log_trim(Db *db) {
    db_run(db,
           "DELETE FROM changes WHERE id IN (SELECT id FROM changes WHERE id < "
           "(SELECT max(id) FROM changes WHERE made_at < now() - interval '2 minutes') "
           "FOR UPDATE SKIP LOCKED)",
           NULL);
}

bool change_log_take_restart(ChangeLog *log) {
    return atomic_exchange(&log->has_restarted, false);
}

uint64_t change_log_lag_ms(ChangeLog *log) {
    int64_t followed_at_us = log->followed_at_us;
    return (uint64_t)(g_get_monotonic_time() - followed_at_us) / 1000;
}

uint64_t change_log_count(ChangeLog *log) {
    return log->count;
}
