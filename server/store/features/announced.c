#include "store/announced.h"

#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"

enum {
    SEARCHED_RECORDS = 5000 /* the newest; nearly all may be of towers that one player has seen */
};

typedef struct {
    char *const *paths;
    int64_t now, forget_before;
} Marks;

#define IS_SEARCHED                                                                                \
    "run >= (SELECT min(run) FROM (SELECT run FROM entries WHERE record ORDER BY run DESC "        \
    "LIMIT ?2) AS newest) "
#define FOLLOWS_A_RIVAL                                                                            \
    "total > 1 AND EXISTS (SELECT 1 FROM entries AS rival WHERE rival.board = entries.board "      \
    "AND rival.hidden = FALSE AND rival.run < entries.run AND rival.player != entries.player) "
#define IS_IN_AN_EVENT "NOT " IS_NO_REPEAT("other.id != boards.id")

GArray *store_notable_records(StoreReader *reader, uint32_t limit, Error **error) {
    return reader_rows(reader, ROWS_PLAIN,
                       SELECT_ENTRIES
                       "WHERE entries.record AND NOT hidden AND " IS_SEARCHED
                       "AND (mode = ?3 OR name != course OR " FOLLOWS_A_RIVAL "OR " IS_IN_AN_EVENT
                       ") AND " IS_NO_REPEAT(OTHER_IS_DAILY) "ORDER BY run DESC LIMIT ?1",
                       DB_ARGS(db_int(limit), db_int(SEARCHED_RECORDS), db_int(MODE_LEVEL)), error);
}

bool store_is_announced(StoreReader *reader, const char *path) {
    bool is_marked =
        db_run(reader->db, "SELECT 1 FROM announced WHERE path = ?", DB_ARGS(db_text(path)));
    return !db_check(reader->db, NULL) || is_marked;
}

static bool mark(WriteBatch *batch, void *data, Error **error G_GNUC_UNUSED) {
    const Marks *marks = data;
    db_run(batch->db, "DELETE FROM announced WHERE posted_at < ?",
           DB_ARGS(db_int(marks->forget_before)));
    for (char *const *path = marks->paths; *path; path++) {
        db_run(batch->db, "INSERT INTO announced VALUES (?, ?) ON CONFLICT DO NOTHING",
               DB_ARGS(db_text(*path), db_int(marks->now)));
    }
    return true;
}

bool store_mark_announced(Store *store, char *const *paths, int64_t now, int64_t forget_before,
                          Error **error) {
    return store_write(store, mark, &(Marks){paths, now, forget_before}, error);
}

static bool begin_announcing(WriteBatch *batch, void *data G_GNUC_UNUSED, Error **error) {
    return db_run(batch->db,
                  "UPDATE servers SET announces = TRUE WHERE id = ?1 AND NOT EXISTS "
                  "(SELECT 1 FROM servers WHERE announces AND id != ?1) RETURNING 1",
                  DB_ARGS(db_int(batch->server))) ||
           error_set(error, ERROR_REFUSED, "it is another server's turn");
}

bool store_begin_announcing(Store *store) {
    return !store_is_shared(store) || store_write(store, begin_announcing, NULL, NULL);
}

static bool end_announcing(WriteBatch *batch, void *data G_GNUC_UNUSED,
                           Error **error G_GNUC_UNUSED) {
    db_run(batch->db, "UPDATE servers SET announces = FALSE WHERE id = ?",
           DB_ARGS(db_int(batch->server)));
    return true;
}

bool store_end_announcing(Store *store) {
    return !store_is_shared(store) || store_write(store, end_announcing, NULL, NULL);
}
