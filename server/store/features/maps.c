#include "store/maps.h"

#include "base/sha256.h"
#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"

uint64_t store_map_id(const Blob *download) {
    return sha256_short(download->data, download->size);
}

bool store_keeps_maps(StoreReader *reader) {
    return reader->db->is_shared || db_run(reader->db, "SELECT 1 FROM maps", NULL);
}

GPtrArray *store_maps(StoreReader *reader, Error **error) {
    g_autoptr(GPtrArray) downloads = g_ptr_array_new_with_free_func((GDestroyNotify)blob_unref);
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db, "SELECT download FROM maps WHERE download IS NOT NULL", NULL);
    while (query_next(&query)) {
        g_ptr_array_add(downloads, query_bytes(&query, 0));
    }
    return db_check(reader->db, error) ? TAKE(downloads) : NULL;
}

bool store_has_had_map(StoreReader *reader, uint64_t id) {
    return db_run(reader->db, "SELECT 1 FROM maps WHERE id = ?", DB_ARGS(db_int((int64_t)id)));
}

static void add_map(Db *db, const StoreMap *map) {
    DbValue name = db_text(map->level->record.level_name);
    db_run(db, "UPDATE maps SET download = NULL WHERE name = ? AND download IS NOT NULL",
           DB_ARGS(name));
    db_run(db,
           "INSERT INTO maps VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET download = ?4",
           DB_ARGS(db_int((int64_t)store_map_id(map->download)), name, db_text(map->level->id),
                   db_bytes(map->download)));
}

static char **list_boards(Db *db) {
    g_autoptr(GStrvBuilder) boards = g_strv_builder_new();
    for (size_t i = 0; level_builtin_at(i); i++) {
        AUTO(Course) level = course_new_builtin(level_builtin_at(i)->name);
        g_strv_builder_add(boards, level->id);
    }
    AUTO_CLEAR(DbQuery) query =
        db_query(db, "SELECT board FROM maps WHERE download IS NOT NULL", NULL);
    while (query_next(&query)) {
        g_strv_builder_add(boards, query_text(&query, 0));
    }
    return g_strv_builder_end(boards);
}

static bool change_maps(WriteBatch *batch, void *data, Error **error) {
    const StoreMapChanges *changes = data;
    for (size_t i = 0; i < changes->removed_count; i++) {
        db_run(batch->db, "UPDATE maps SET download = NULL WHERE id = ?",
               DB_ARGS(db_int((int64_t)changes->removed[i])));
    }
    for (size_t i = 0; i < changes->added_count; i++) {
        add_map(batch->db, &changes->added[i]);
    }
    if (changes->added_count + changes->removed_count > 0) {
        changes_add_news(batch->changes, &(StoreNews){.kind = STORE_NEWS_MAPS});
    }
    g_auto(GStrv) boards = list_boards(batch->db);
    return batch_serve_levels(batch, boards, error);
}

bool store_change_maps(Store *store, const StoreMapChanges *changes, Error **error) {
    return store_write(store, change_maps, (void *)changes, error);
}
