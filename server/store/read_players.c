/* The queries of reader.h that are about players and their runs. */
#include "store/players.h"
#include "store/reader_private.h"
#include "store/runs.h"

Run *store_ghost(StoreReader *reader, const RunId *id, Error **error) {
    Db *db = reader->db;
    db_run(db, "BEGIN", NULL);
    RunKey key = runs_find(db, id);
    bool hidden = key.removed || players_is_banned(db, key.player);
    Run *run = runs_load(db, hidden ? 0 : key.number, error);
    db_finish(db, NULL);
    return run;
}

GArray *store_run_rows(StoreReader *reader, const RunId *id, Error **error) {
    return reader_run_rows(reader, ROWS_RANKED, id, error);
}

bool store_player(StoreReader *reader, const char *name, StorePlayer *player, Error **error) {
    bool found = players_by_name(reader->db, name, player) && !player->banned;
    return db_check(reader->db, error) &&
           (found || error_set(error, ERROR_NOT_FOUND, "there is no such player"));
}

#define OF_KEY "WHERE player = (SELECT id FROM players WHERE key = ?) "

GArray *store_bests(StoreReader *reader, const PlayerKey *key, uint32_t offset, uint32_t limit,
                    Error **error) {
    return reader_rows(reader, ROWS_RANKED,
                       SELECT_ENTRIES OF_KEY "AND " IS_BEST "ORDER BY run DESC LIMIT ?, ?",
                       DB_ARGS(db_id(key), db_int(offset), db_int(limit)), error);
}

GArray *store_progress(StoreReader *reader, const PlayerKey *key, const char *board, uint32_t limit,
                       Error **error) {
    return reader_rows(reader, ROWS_PLAIN,
                       "SELECT * FROM (" SELECT_ENTRIES OF_KEY
                       "AND boards.name = ? AND NOT hidden ORDER BY run DESC LIMIT ?) ORDER BY run",
                       DB_ARGS(db_id(key), db_text(board), db_int(limit)), error);
}
