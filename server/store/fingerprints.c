#include "store/fingerprints.h"

#include "store/runs.h"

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

void fingerprints_load_thieves(Db *db, CopyIndex *index) {
    const char *sql = "SELECT key, min(newest_player) FROM runs INDEXED BY runs_removed "
                      "CROSS JOIN players ON players.id = player "
                      "WHERE removed AND banned GROUP BY player";
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, NULL);
    while (query_next(&query)) {
        PlayerKey key;
        query_copy(&query, 0, &key, sizeof key);
        copy_index_forfeit(index, key.bytes, query_int(&query, 1));
    }
}

static void load_merges(Db *db, CopyIndex *index) {
    const char *sql = "SELECT merged_players.key, players.key FROM merged_players "
                      "CROSS JOIN players ON id = player";
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, NULL);
    while (query_next(&query)) {
        PlayerKey from;
        PlayerKey into;
        query_copy(&query, 0, &from, sizeof from);
        query_copy(&query, 1, &into, sizeof into);
        copy_index_merge(index, from.bytes, into.bytes);
    }
}

void fingerprints_load(Db *db, CopyIndex *index) {
    load_merges(db, index);
    fingerprints_load_thieves(db, index);
    AUTO_CLEAR(DbQuery) query = db_query(db, "SELECT hashes FROM fingerprints ORDER BY run", NULL);
    while (query_next(&query)) {
        size_t size;
        const void *saved = query_blob(&query, 0, &size);
        copy_index_restore(index, saved, size);
    }
}
