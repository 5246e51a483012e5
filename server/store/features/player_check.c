#include "store/player_check.h"

#include "store/read/reader_private.h"
#include "store/tables/players.h"
#include "store/write/progress.h"

static PlayerStatus find_status(Db *db, StorePlayerCheck *check) {
    int64_t holder = players_by_device(db, &check->device, &check->player);
    if (holder && player_key_equal(&check->player.key, &check->key)) {
        return PLAYER_SAME;
    }
    int64_t owner = players_find_owner(db, &check->key);
    if (!owner) {
        return holder ? PLAYER_MERGED : PLAYER_UNKNOWN;
    }
    return holder == owner ? PLAYER_MERGED : PLAYER_LOST_DEVICE;
}

static void check_player(Db *db, StorePlayerCheck *check) {
    check->status = find_status(db, check);
    if (check->status == PLAYER_SAME && (check->parts & PLAYER_PART_DEVICES)) {
        players_list_devices(db, check->player.number, &check->devices);
    }
    if (check->status == PLAYER_SAME && (check->parts & PLAYER_PART_PROGRESS)) {
        StoreProgress progress = {.key = check->key};
        progress_merge(db, &progress);
        check->progress = progress.merged;
    }
}

bool store_check_players(StoreReader *reader, StorePlayerCheck *checks, size_t count,
                         Error **error) {
    Db *db = reader->db;
    db_begin_read(db);
    for (bool is_rehearsal = true; is_rehearsal;) {
        is_rehearsal = db_read_ahead(db);
        for (size_t i = 0; i < count; i++) {
            check_player(db, &checks[i]);
        }
    }
    return db_finish(db, error);
}
