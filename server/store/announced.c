#include "store/announced.h"

#include "store/batch.h"
#include "store/reader_private.h"

typedef struct {
    char *const *paths;
    int64_t now, forget_before;
} Marks;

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
