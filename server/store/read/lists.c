/* The queries of admin_reader.h that list players and runs. */
#include "store/admin_reader.h"

#include "store/read/reader_private.h"
#include "store/tables/players.h"
#include "store/tables/runs.h"

#include <string.h>

#define SELECT_LISTED                                                                              \
    "SELECT id, (SELECT count(DISTINCT run) FROM entries WHERE player = players.id), "             \
    "(SELECT max(seen_at) FROM devices WHERE player = players.id) FROM players "

GArray *store_players(StoreReader *reader, StorePlayerFilter filter, int64_t after, uint32_t limit,
                      Error **error) {
    static const char *const sql[] = {
        [PLAYERS_ALL] = SELECT_LISTED "WHERE id > ? ORDER BY id LIMIT ?",
        [PLAYERS_BANNED] = SELECT_LISTED "WHERE banned AND id > ? ORDER BY id LIMIT ?",
        [PLAYERS_NEWEST] = SELECT_LISTED "WHERE id < ? ORDER BY id DESC LIMIT ?",
    };
    after = filter == PLAYERS_NEWEST && after == 0 ? INT64_MAX : after;
    g_autoptr(GArray) players = g_array_new(false, false, sizeof(StoreListedPlayer));
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db, sql[filter], DB_ARGS(db_int(after), db_int(limit)));
    while (query_next(&query)) {
        StoreListedPlayer row = {.runs = query_int(&query, 1), .seen_at = query_int(&query, 2)};
        players_by_id(reader->db, query_int(&query, 0), &row.player);
        g_array_append_val(players, row);
    }
    return db_check(reader->db, error) ? TAKE(players) : NULL;
}

GArray *store_player_runs(StoreReader *reader, const StorePlayer *player, uint32_t limit,
                          Error **error) {
    g_autoptr(GArray) rows =
        reader_rows(reader, ROWS_RANKED | ROWS_HIDDEN,
                    SELECT_ENTRIES "WHERE player = ? ORDER BY run DESC, " BOARDS_OF_RUN " LIMIT ?",
                    DB_ARGS(db_int(player->number), db_int(limit)), error);
    if (!rows) {
        return NULL;
    }
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(StoreListedRun));
    for (guint i = 0; i < rows->len; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        if (i == 0 || memcmp(&row[-1].run, &row->run, sizeof row->run) != 0) {
            StoreListedRun run = {*row, runs_find(reader->db, &row->run).removed};
            g_array_append_val(runs, run);
        }
    }
    return db_check(reader->db, error) ? TAKE(runs) : NULL;
}

bool store_device_player(StoreReader *reader, const PlayerKey *device, StorePlayer *player,
                         Error **error) {
    bool is_found = players_by_device(reader->db, device, player);
    return db_check(reader->db, error) &&
           (is_found || error_set(error, ERROR_NOT_FOUND, "there is no such player"));
}
