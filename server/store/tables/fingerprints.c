#include "store/tables/fingerprints.h"

#include "store/tables/runs.h"

void fingerprints_insert(Db *db, int64_t run, Blob *fingerprint) {
    if (fingerprint) {
        db_run(db, "INSERT INTO fingerprints (run, hashes) VALUES (?, ?)",
               DB_ARGS(db_int(run), db_bytes(fingerprint)));
    }
}

Blob *fingerprints_take(const Run *run, const PlayerKey *key) {
    AUTO(RunFingerprint) fingerprint = run_fingerprint_of(run, key->bytes);
    return run_fingerprint_save(fingerprint);
}

void fingerprints_rebuild(Db *db) {
    const char *sql = "SELECT runs.id, key FROM runs CROSS JOIN players ON players.id = player";
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, NULL);
    while (query_next(&query)) {
        PlayerKey key;
        query_copy(&query, 1, &key, sizeof key);
        AUTO(Error) fault = NULL;
        AUTO(Run) run = runs_load(db, query_int(&query, 0), &fault);
        if (fault && fault->code == ERROR_IO) { /* a damaged run is left for `reverify` to report */
            error_pass(&db->error, TAKE(fault));
        }
        AUTO(Blob) fingerprint = run ? fingerprints_take(run, &key) : NULL;
        fingerprints_insert(db, query_int(&query, 0), fingerprint);
    }
}

#define FROM_THEFTS                                                                                \
    "FROM runs INDEXED BY runs_removed CROSS JOIN players ON players.id = player "                 \
    "WHERE removed AND banned "

int64_t fingerprints_newest_heir(Db *db, int64_t player) {
    return db_run(db, "SELECT min(newest_player) " FROM_THEFTS "AND player = ?",
                  DB_ARGS(db_int(player)));
}

static void load_thieves(Db *db, CopyIndex *index) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db, "SELECT key, min(newest_player) " FROM_THEFTS "GROUP BY key", NULL);
    while (query_next(&query)) {
        PlayerKey key;
        query_copy(&query, 0, &key, sizeof key);
        copy_index_forfeit(index, key.bytes, query_int(&query, 1));
    }
}

static void load_merges(Db *db, CopyIndex *index) {
    const char *sql = "SELECT key, (SELECT key FROM players WHERE id = player) FROM merged_players";
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, NULL);
    while (query_next(&query)) {
        PlayerKey from;
        PlayerKey into;
        query_copy(&query, 0, &from, sizeof from);
        query_copy(&query, 1, &into, sizeof into);
        copy_index_merge(index, from.bytes, into.bytes);
    }
}

/* Returns the last run that it loaded, or 0. */
static int64_t load_after(Db *db, CopyIndex *index, int64_t run) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db, "SELECT run, hashes FROM fingerprints WHERE run > ? ORDER BY run LIMIT ?",
                 DB_ARGS(db_int(run), db_int(DB_ROWS_AT_ONCE)));
    int64_t last = 0;
    while (query_next(&query)) {
        size_t size;
        const void *saved = query_blob(&query, 1, &size);
        copy_index_restore(index, saved, size);
        last = query_int(&query, 0);
    }
    return last;
}

void fingerprints_load(Db *db, CopyIndex *index, int64_t after_run) {
    load_merges(db, index);
    load_thieves(db, index);
    for (int64_t run = after_run; (run = load_after(db, index, run));) {
    }
}
