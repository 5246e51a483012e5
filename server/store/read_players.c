/* The questions of reader.h that are about players and their runs. */
#include "store/players.h"
#include "store/runs.h"
#include "store/view.h"

Run *store_ghost(StoreReader *reader, const uint8_t id[STORE_RUN_ID_SIZE], Error **error) {
    Db *db = reader->db;
    db_run(db, "BEGIN", NULL);
    RunKey key = runs_find(db, id);
    bool hidden = key.removed || players_is_banned(db, key.player);
    Run *run = runs_load(db, hidden ? 0 : key.number, error);
    db_finish(db, NULL);
    return run;
}

GArray *store_run_rows(StoreReader *reader, const uint8_t id[STORE_RUN_ID_SIZE], Error **error) {
    return view_run_rows(reader, VIEW_RANKED, id, error);
}

bool store_player(StoreReader *reader, const char *name, StorePlayer *player, Error **error) {
    bool found = players_by_name(reader->db, name, player) && !player->banned;
    return db_check(reader->db, error) &&
           (found || error_set(error, ERROR_NOT_FOUND, "there is no such player"));
}

#define OF_KEY "WHERE player = (SELECT id FROM players WHERE key = ?) "

GArray *store_bests(StoreReader *reader, const uint8_t key[STORE_KEY_SIZE], uint32_t offset,
                    uint32_t limit, Error **error) {
    return view_rows(reader, VIEW_RANKED,
                     SELECT_ENTRIES OF_KEY "AND " IS_BEST "ORDER BY run DESC LIMIT ?, ?",
                     DB_ARGS(db_blob(key, STORE_KEY_SIZE), db_int(offset), db_int(limit)), error);
}

GArray *store_progress(StoreReader *reader, const uint8_t key[STORE_KEY_SIZE], const char *board,
                       uint32_t limit, Error **error) {
    return view_rows(reader, VIEW_PLAIN,
                     "SELECT * FROM (" SELECT_ENTRIES OF_KEY
                     "AND boards.name = ? AND NOT hidden ORDER BY run DESC LIMIT ?) ORDER BY run",
                     DB_ARGS(db_blob(key, STORE_KEY_SIZE), db_text(board), db_int(limit)), error);
}
