#include "store/tables/runs.h"

#include "base/macros.h"
#include "store/tables/fingerprints.h"

#include <sodium.h>
#include <string.h>
#include <zstd.h>

enum {
    ID_HASH_SIZE = 12, /* the rest of an id is the start of its player's key */
    /* Less than a page is not worth the time. */
    COMPRESS_FROM_BYTES = 4096,
    /* What a run takes besides its content and its fingerprint: its row, entries and board. */
    ROW_BYTES = 256
};

_Static_assert(crypto_generichash_BYTES_MIN == RUN_ID_SIZE, "a hash fills an id");

RunId store_run_id(const PlayerKey *key, const Run *run) {
    RunId id;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, RUN_ID_SIZE);
    crypto_generichash_update(&state, key->bytes, sizeof key->bytes);
    crypto_generichash_update(&state, run->bytes->data, run->bytes->size);
    crypto_generichash_final(&state, id.bytes, RUN_ID_SIZE);
    memcpy(id.bytes + ID_HASH_SIZE, key->bytes, RUN_ID_SIZE - ID_HASH_SIZE);
    return id;
}

static int64_t find_or_add_level(Db *db, const CourseRecord *course) {
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, course->level, course->level_size, NULL, 0);
    DbValue key = db_blob(hash, sizeof hash);
    AUTO_CLEAR(DbQuery) query =
        db_query_kept(db, "SELECT id FROM levels WHERE hash = ?", DB_ARGS(key));
    if (query_next(&query)) {
        return query_int(&query, 0);
    }
    int64_t id = db_new_id(db, "SELECT max(id) FROM levels");
    db_run(db, "INSERT INTO levels (id, hash, boxes) VALUES (?, ?, ?)",
           DB_ARGS(db_int(id), key, db_blob(course->level, course->level_size)));
    db_forget(db);
    return id;
}

/* The run's content without its level's boxes, which belong at `*level_at`. */
static Blob *strip_level(const Run *run, size_t *level_at) {
    const CourseRecord *course = &run->content.course;
    const Blob *whole = run->bytes;
    *level_at = (size_t)(course->level - whole->data);
    GByteArray *rest = g_byte_array_append(g_byte_array_new(), whole->data, (guint)whole->size);
    g_byte_array_remove_range(rest, (guint)*level_at, (guint)course->level_size);
    return blob_take(g_byte_array_free(rest, FALSE), whole->size - course->level_size);
}

/* NULL if it is better kept as it is. */
static Blob *compress_content(const Blob *content) {
    if (content->size < COMPRESS_FROM_BYTES) {
        return NULL;
    }
    AUTO_FREE uint8_t *frame = g_malloc(content->size);
    size_t size =
        ZSTD_compress(frame, content->size, content->data, content->size, ZSTD_CLEVEL_DEFAULT);
    return ZSTD_isError(size) ? NULL : blob_take(TAKE(frame), size);
}

/* NULL if the frame is damaged. */
static Blob *decompress_content(const uint8_t *frame, size_t frame_size) {
    unsigned long long size = ZSTD_getFrameContentSize(frame, frame_size);
    if (size == 0 || size > CONTENT_MAX_SIZE) {
        return NULL;
    }
    AUTO_FREE uint8_t *content = g_malloc(size);
    return ZSTD_decompress(content, size, frame, frame_size) == size
               ? blob_take(TAKE(content), size)
               : NULL;
}

static size_t bytes_with(const StoreSubmission *submission, size_t content_bytes) {
    return ROW_BYTES + content_bytes +
           (submission->fingerprint ? submission->fingerprint->size : 0);
}

size_t store_most_bytes(const StoreSubmission *submission) {
    const Run *run = submission->run;
    return bytes_with(submission, run->bytes->size - run->content.course.level_size);
}

int64_t runs_insert(Db *db, StoreSubmission *submission, int64_t player) {
    const Run *run = submission->run;
    const RunResult *result = &run->content.claim;
    int64_t level =
        run->content.course.mode == MODE_LEVEL ? find_or_add_level(db, &run->content.course) : 0;
    size_t level_at = 0;
    AUTO(Blob) content = level ? strip_level(run, &level_at) : blob_ref(run->bytes);
    AUTO(Blob) frame = compress_content(content);
    submission->stored_bytes = bytes_with(submission, (frame ? frame : content)->size);
    int64_t number = db_new_id(db, "SELECT max(id) FROM runs");
    db_run(
        db,
        "INSERT INTO runs (hash, player, ticks, height_px, height_tick, score, ending, state_hash, "
        "origin, live, lag_ms, stored_at, level, level_at, content, compressed, id) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?)",
        DB_ARGS(db_id(&submission->id), db_int(player), db_int(result->ticks),
                db_int(result->height_px), db_int(result->height_tick), db_int(result->score),
                db_int(result->end), db_int((int64_t)result->hash), db_int(run->content.origin),
                db_bool(submission->live), db_int(submission->lag_ms), db_int(submission->now),
                db_int(level), db_int((int64_t)level_at), db_bytes(frame ? frame : content),
                db_bool(frame != NULL), db_int(number)));
    fingerprints_insert(db, number, submission->fingerprint);
    return number;
}

Run *runs_load(Db *db, int64_t number, Error **error) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT content, boxes, level_at, name, compressed FROM runs "
                 "JOIN players ON players.id = player "
                 "LEFT JOIN levels ON levels.id = level WHERE runs.id = ?",
                 DB_ARGS(db_int(number)));
    if (!query_next(&query)) {
        if (db_check(db, error)) {
            error_put(error, ERROR_NOT_FOUND, "there is no such run");
        }
        return NULL;
    }
    size_t size;
    size_t level_size;
    const uint8_t *content = query_blob(&query, 0, &size);
    AUTO(Blob) plain = NULL;
    if (query_int(&query, 4)) {
        plain = decompress_content(content, size);
        if (!plain) {
            return error_null(error, ERROR_DAMAGED, "the stored run does not decompress");
        }
        content = plain->data;
        size = plain->size;
    }
    const uint8_t *level = query_blob(&query, 1, &level_size);
    size_t level_at = MIN((size_t)query_int(&query, 2), size);
    GArray *whole = g_array_sized_new(false, false, 1, (guint)(size + level_size));
    g_array_append_vals(whole, content, (guint)size);
    g_array_insert_vals(whole, (guint)level_at, level, (guint)level_size);
    AUTO(Blob) bytes = blob_take(g_array_free(whole, false), size + level_size);
    return run_new(bytes, query_text(&query, 3), error);
}

bool runs_describe(Db *db, int64_t number, StoreRow *row, bool *hidden) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT hash, name, ticks, height_px, height_tick, score, ending, state_hash, "
                 "origin, live, lag_ms, stored_at, removed OR banned, look "
                 "FROM runs JOIN players ON players.id = player WHERE runs.id = ?",
                 DB_ARGS(db_int(number)));
    if (!query_next(&query)) {
        return false;
    }
    query_copy(&query, 0, &row->run, sizeof row->run);
    g_strlcpy(row->player, query_text(&query, 1), NAME_SIZE);
    row->result = (RunResult){
        .ticks = (uint32_t)query_int(&query, 2),
        .height_px = (int32_t)query_int(&query, 3),
        .height_tick = (uint32_t)query_int(&query, 4),
        .score = (uint32_t)query_int(&query, 5),
        .end = (SimEnd)query_enum(&query, 6, END_COUNT),
        .hash = (uint64_t)query_int(&query, 7),
    };
    row->origin = (RunOrigin)query_enum(&query, 8, ORIGIN_COUNT);
    row->live = query_int(&query, 9);
    row->lag_ms = (uint32_t)query_int(&query, 10);
    row->stored_at = query_int(&query, 11);
    *hidden = query_int(&query, 12);
    row->look = (uint8_t)query_int(&query, 13);
    return true;
}

int64_t runs_tag(const RunId *id) {
    return id->bytes[0] << 7 | id->bytes[1] >> 1; /* 15 bits, which SQLite keeps in two bytes */
}

static RunKey read_key(const DbQuery *query) {
    return (RunKey){query_int(query, 0), query_int(query, 1), query_int(query, 2),
                    query_int(query, 3)};
}

/* Each key that run ids have been made from, and whose those runs are. */
#define OWNERS                                                                                     \
    "(SELECT key, id AS owner FROM players UNION ALL SELECT key, player FROM merged_players) AS "  \
    "owners "

RunKey runs_find(Db *db, const RunId *id) {
    DbValue first_key = db_blob(id->bytes + ID_HASH_SIZE, RUN_ID_SIZE - ID_HASH_SIZE);
    uint8_t last_key[PLAYER_KEY_SIZE];
    memset(last_key, UINT8_MAX, sizeof last_key);
    memcpy(last_key, first_key.data, (size_t)first_key.number);
    AUTO_CLEAR(DbQuery) query = db_query(
        db,
        "SELECT run, runs.player, removed, stored_at FROM " OWNERS
        "CROSS JOIN entries ON entries.player = owner CROSS JOIN runs ON runs.id = run "
        "WHERE key BETWEEN ? AND ? AND tag = ? AND hash = ?",
        DB_ARGS(first_key, db_blob(last_key, sizeof last_key), db_int(runs_tag(id)), db_id(id)));
    return query_next(&query) ? read_key(&query) : (RunKey){0};
}

bool runs_has_id(Db *db, int64_t player, const Run *run, const RunId *id) {
    AUTO_CLEAR(DbQuery) query = db_query(
        db, "SELECT key FROM " OWNERS "WHERE owner = ? AND substr(key, 1, 4) = ?",
        DB_ARGS(db_int(player), db_blob(id->bytes + ID_HASH_SIZE, RUN_ID_SIZE - ID_HASH_SIZE)));
    while (query_next(&query)) {
        PlayerKey key;
        query_copy(&query, 0, &key, sizeof key);
        RunId made = store_run_id(&key, run);
        if (memcmp(&made, id, sizeof made) == 0) {
            return true;
        }
    }
    return false;
}

RunKey runs_find_on(Db *db, const Run *run, int64_t player, const char *course, uint64_t order,
                    RunId *id) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT run, runs.player, removed, stored_at, hash FROM boards "
                 "CROSS JOIN entries ON board = boards.id CROSS JOIN runs ON runs.id = run "
                 "WHERE course = ? AND entries.player = ? AND sort = ?",
                 DB_ARGS(db_text(course), db_int(player), db_int((int64_t)order)));
    while (query_next(&query)) {
        RunId stored;
        query_copy(&query, 4, &stored, sizeof stored);
        if (runs_has_id(db, player, run, &stored)) {
            *id = stored;
            return read_key(&query);
        }
    }
    return (RunKey){0};
}
