#include "store/sync/start_cache.h"

#include "base/text.h"
#include "os/file.h"

#include <inttypes.h>
#include <sodium.h>

enum {
    FORMAT = 1,       /* raise it when a RankKey or the index of copies changes */
    COPIES_BOARD = 0, /* stands for the index of copies */
    /* Catching up with an entry costs about as much as reading this many. */
    CATCH_UP_COST = 8
};

static char *path_of(const char *folder, int64_t board) {
    return text_format("%s/" STORE_CACHE_NAME "/%" PRId64, folder, board);
}

/* The files are in the machine's byte order, and so is this key. */
static int64_t checksum_of(const Blob *content) {
    const uint64_t key[crypto_shorthash_KEYBYTES / sizeof(uint64_t)] = {FORMAT};
    int64_t checksum;
    _Static_assert(sizeof checksum == crypto_shorthash_BYTES, "the hash fills it");
    crypto_shorthash((uint8_t *)&checksum, content->data, content->size, (const uint8_t *)key);
    return checksum;
}

static bool save(Db *db, const char *folder, int64_t board, const Blob *content, Error **error) {
    AUTO_FREE char *path = path_of(folder, board);
    AUTO_FREE char *parent = g_path_get_dirname(path);
    if (!folder_make(parent, error) ||
        !file_write_unsynced(path, content->data, content->size, FILE_MODE_PRIVATE, error)) {
        return false;
    }
    db_begin_write(db);
    db_run(db, "REPLACE INTO start_cache SELECT ?, max(id), ? FROM runs",
           DB_ARGS(db_int(board), db_int(checksum_of(content))));
    db_run(db, "DELETE FROM start_cache_marks WHERE board = ?", DB_ARGS(db_int(board)));
    return db_finish(db, error);
}

/* NULL if it is not in memory. */
static Blob *copy_ranking(RankCache *ranks, int64_t board) {
    const Ranking *ranking = rank_cache_lock(ranks, board, NULL, NULL);
    if (!ranking) {
        return NULL;
    }
    RankKey *keys = g_new(RankKey, ranking_total(ranking));
    uint32_t count = ranking_page(ranking, 0, UINT32_MAX, keys);
    rank_cache_unlock(ranks);
    return blob_take(keys, count * sizeof *keys);
}

void start_cache_save(Db *db, const char *folder, const ChangeTargets *memory, uint32_t min_rows) {
    AUTO(Error) error = NULL;
    const char *next_large = "SELECT min(id) FROM boards WHERE id > ? AND total >= ?";
    for (int64_t board = 0;
         !error && (board = db_run(db, next_large, DB_ARGS(db_int(board), db_int(min_rows))));) {
        AUTO(Blob) keys = copy_ranking(memory->ranks, board);
        if (keys) {
            save(db, folder, board, keys, &error);
        }
    }
    if (!error && memory->copies && db_run(db, "SELECT max(id) FROM runs", NULL) >= min_rows) {
        AUTO(Blob) index = copy_index_export(memory->copies);
        save(db, folder, COPIES_BOARD, index, &error);
    }
    if (error || !db_check(db, &error)) {
        g_warning("the next start may be slow: %s", error->message);
    }
}

/* NULL unless the file is the one that the database knows. `*run` was the last when it was saved.
 */
static Blob *load(Db *db, const char *folder, int64_t board, int64_t *run) {
    AUTO_CLEAR(DbQuery) query = db_query(
        db, "SELECT run, checksum FROM start_cache WHERE board = ?", DB_ARGS(db_int(board)));
    if (!query_next(&query)) {
        return NULL;
    }
    *run = query_int(&query, 0);
    AUTO_FREE char *path = path_of(folder, board);
    AUTO(Blob) content = file_read(path, INT32_MAX, NULL);
    return content && checksum_of(content) == query_int(&query, 1) ? TAKE(content) : NULL;
}

#define FROM_NEW_ENTRIES "FROM entries WHERE board = ?1 AND hidden = FALSE AND run > ?2 "

/* Of each player whose entries have changed, the best goes in and all others go out. */
static void catch_up(Db *db, Ranking *ranking, const DbValue *board_and_run) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT sort, run, player, hidden FROM entries WHERE board = ?1 AND player IN "
                 "(SELECT player FROM start_cache_marks WHERE board = ?1 "
                 "UNION ALL SELECT player " FROM_NEW_ENTRIES ") ORDER BY player, sort, run",
                 board_and_run);
    for (int64_t ranked_player = 0; query_next(&query);) {
        RankKey key = {(uint64_t)query_int(&query, 0), query_int(&query, 1)};
        if (query_int(&query, 2) != ranked_player && !query_int(&query, 3)) {
            ranked_player = query_int(&query, 2);
            ranking_add(ranking, key);
        } else {
            ranking_remove(ranking, key);
        }
    }
}

static Ranking *load_ranking(Db *db, const char *folder, int64_t board) {
    int64_t run = 0;
    AUTO(Blob) keys = load(db, folder, board, &run);
    if (!keys) {
        return NULL;
    }
    size_t count = keys->size / sizeof(RankKey);
    const DbValue *board_and_run = DB_ARGS(db_int(board), db_int(run));
    if (db_run(db, "SELECT count(*) " FROM_NEW_ENTRIES, board_and_run) >
        (int64_t)MAX(count / CATCH_UP_COST, DB_ROWS_AT_ONCE)) {
        return NULL;
    }
    Ranking *ranking = ranking_new((const void *)keys->data, count);
    catch_up(db, ranking, board_and_run);
    return ranking;
}

Ranking *start_cache_load_ranking(Db *db, const char *folder, int64_t board) {
    db_begin_read(db);
    AUTO(Ranking) ranking = load_ranking(db, folder, board);
    db_end(db);
    return db->error ? NULL : TAKE(ranking);
}

int64_t start_cache_load_copies(Db *db, const char *folder, CopyIndex *index) {
    int64_t run = 0;
    AUTO(Blob) content = load(db, folder, COPIES_BOARD, &run);
    return content && copy_index_import(index, content) ? run : 0;
}

void start_cache_mark_player(Db *db, int64_t player) {
    db_run(db,
           "INSERT INTO start_cache_marks SELECT board, ? FROM start_cache WHERE board > 0 "
           "ON CONFLICT DO NOTHING",
           DB_ARGS(db_int(player)));
}

void start_cache_remove(Db *db, const char *folder) {
    AUTO_FREE char *path = g_build_filename(folder, STORE_CACHE_NAME, NULL);
    file_remove_tree(path);
    db_run(db, "DELETE FROM start_cache", NULL);
    db_run(db, "DELETE FROM start_cache_marks", NULL);
}
