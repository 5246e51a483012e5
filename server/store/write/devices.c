#include "store/write/devices.h"

#include "store/sync/start_cache.h"
#include "store/tables/boards.h"
#include "store/tables/players.h"

#include <sodium.h>
#include <string.h>

typedef struct {
    uint8_t bytes[crypto_generichash_BYTES];
} CodeHash;

/* A recovery code is too long to search for, so it needs no salt and no slow hash. */
static CodeHash hash_code(const char *code) {
    CodeHash hash;
    crypto_generichash(hash.bytes, sizeof hash, (const uint8_t *)code, strlen(code), NULL, 0);
    return hash;
}

static bool is_recovery_code(const char *code) {
    return strlen(code) == DEVICE_CODE_SIZE - 1;
}

/* The player whose valid code the request enters, or 0. */
static int64_t find_code(Db *db, const StoreDevicesRequest *request) {
    CodeHash hash = hash_code(request->action.code);
    return db_run(db, "SELECT player FROM codes WHERE hash = ? AND (is_recovery OR made_at > ?)",
                  DB_ARGS(db_id(&hash), db_int(request->asker.now - JOIN_CODE_SECONDS)));
}

static void keep_code(Db *db, const StoreDevicesRequest *request) {
    const char *code = request->action.code;
    CodeHash hash = hash_code(code);
    DbValue player = db_int(request->player.number);
    DbValue is_recovery = db_bool(is_recovery_code(code));
    db_run(db, "DELETE FROM codes WHERE hash = ?", DB_ARGS(db_id(&hash)));
    db_run(db, "DELETE FROM codes WHERE player = ? AND is_recovery = ?",
           DB_ARGS(player, is_recovery));
    db_run(db, "INSERT INTO codes VALUES (?, ?, ?, ?)",
           DB_ARGS(db_id(&hash), player, is_recovery, db_int(request->asker.now)));
}

static void drop_join_code(Db *db, int64_t player) {
    db_run(db, "DELETE FROM codes WHERE player = ? AND NOT is_recovery", DB_ARGS(db_int(player)));
}

static int64_t count_devices(Db *db, int64_t player) {
    return db_run(db, "SELECT count(*) FROM devices WHERE player = ?", DB_ARGS(db_int(player)));
}

static StoreDevicesStatus remove_device(Db *db, const StoreDevicesRequest *request) {
    int64_t player = request->player.number;
    StorePlayer owner;
    if (players_by_device(db, &request->action.key, &owner) != player) {
        return STORE_DEVICES_NO_SUCH;
    }
    StoreDevices devices;
    players_list_devices(db, player, &devices);
    if (devices.count == 1 && !devices.recovery_made_at) {
        return STORE_DEVICES_LAST;
    }
    db_run(db, "DELETE FROM devices WHERE player = ? AND key = ?",
           DB_ARGS(db_int(player), db_id(&request->action.key)));
    drop_join_code(db, player); /* or the device could let itself in again */
    return STORE_DEVICES_OK;
}

/* Where both are ranked, the worse best becomes a beaten run like any other. Returns about how many
 * bytes were moved. */
static size_t merge_runs(WriteBatch *batch, int64_t from, int64_t into) {
    Db *db = batch->db;
    g_autoptr(GArray) bests = boards_list_bests(db, from);
    for (guint i = 0; i < bests->len; i++) {
        RankChange *change = &g_array_index(bests, RankChange, i);
        RankKey other = boards_best(db, change->board, into);
        if (change->from.run && other.run) {
            change->from = rank_key_compare(&other, &change->from) > 0 ? other : change->from;
            db_run(db, "UPDATE boards SET total = total - 1 WHERE id = ?",
                   DB_ARGS(db_int(change->board)));
            changes_add_rank(batch->changes, *change);
        }
    }
#define THEIR_RUNS "WHERE id IN (SELECT run FROM entries WHERE player = ?1)"
    int64_t bytes = db_run(db, "SELECT sum(length(content) + 256) FROM runs " THEIR_RUNS,
                           DB_ARGS(db_int(from)));
    const DbValue *both = DB_ARGS(db_int(from), db_int(into));
    db_run(db, "UPDATE runs SET player = ?2 " THEIR_RUNS, both);
    db_run(db, "UPDATE entries SET player = ?2 WHERE player = ?1", both);
    start_cache_mark_player(db, into);
    db_run(db,
           "DELETE FROM drafts WHERE player = ?2 AND (number, server) IN "
           "(SELECT number, server FROM drafts WHERE player = ?1)",
           both);
    db_run(db, "UPDATE drafts SET player = ?2 WHERE player = ?1", both);
    return (size_t)bytes;
}

/* The recovery code of the one who goes is kept only if the other has none. */
static void merge_devices(Db *db, int64_t from, int64_t into, int64_t now) {
    db_run(db,
           "DELETE FROM devices WHERE player IN (?1, ?2) AND key IN "
           "(SELECT key FROM devices WHERE player IN (?1, ?2) "
           "ORDER BY player = ?1 DESC, seen_at DESC LIMIT ?3 OFFSET ?3)",
           DB_ARGS(db_int(from), db_int(into), db_int(PROTO_MAX_DEVICES)));
    db_run(db, "UPDATE devices SET player = ?2, is_added = TRUE, joined_at = ?3 WHERE player = ?1",
           DB_ARGS(db_int(from), db_int(into), db_int(now)));
    db_run(db,
           "UPDATE codes SET player = ?2 WHERE player = ?1 AND is_recovery "
           "AND NOT EXISTS (SELECT 1 FROM codes WHERE player = ?2 AND is_recovery)",
           DB_ARGS(db_int(from), db_int(into)));
    db_run(db, "DELETE FROM codes WHERE player = ?", DB_ARGS(db_int(from)));
}

static StoreDevicesStatus enter_code(WriteBatch *batch, StoreDevicesRequest *request) {
    Db *db = batch->db;
    const StorePlayer *from = &request->asker.player;
    StorePlayer *into = &request->player;
    if (!players_by_id(db, find_code(db, request), into)) {
        return STORE_DEVICES_WRONG_CODE;
    }
    if (into->number == from->number) {
        return STORE_DEVICES_OWN_CODE;
    }
    if (into->banned) {
        return STORE_DEVICES_BANNED;
    }
    if (!is_recovery_code(request->action.code)) {
        if (count_devices(db, from->number) + count_devices(db, into->number) > PROTO_MAX_DEVICES) {
            return STORE_DEVICES_TOO_MANY;
        }
        drop_join_code(db, into->number);
    }
    request->moved_bytes = merge_runs(batch, from->number, into->number);
    merge_devices(db, from->number, into->number, request->asker.now);
    players_merge(db, from, into, request->asker.now);
    changes_add_news(batch->changes, &(StoreNews){STORE_NEWS_MERGED, *into, .other = from->key});
    return STORE_DEVICES_OK;
}

void devices_change(WriteBatch *batch, StoreDevicesRequest *request) {
    Db *db = batch->db;
    db_run(db, "SAVEPOINT asker", NULL);
    bool is_known = players_login(db, &request->asker);
    request->player = request->asker.player;
    request->status = STORE_DEVICES_OK;
    if (!is_known || request->player.banned) {
        request->status = is_known ? STORE_DEVICES_BANNED : STORE_DEVICES_NO_SUCH;
    } else if (request->action.verb == DEVICES_ENTER_CODE) {
        request->status = enter_code(batch, request);
    } else if (request->action.verb == DEVICES_REMOVE) {
        request->status = remove_device(db, request);
    } else if (request->action.verb != DEVICES_LIST) {
        keep_code(db, request);
    }
    if (request->only_joins && request->status != STORE_DEVICES_OK) {
        db_run(db, "ROLLBACK TO asker", NULL);
    }
    db_run(db, "RELEASE asker", NULL);
    if (request->status == STORE_DEVICES_OK && request->action.verb != DEVICES_LIST) {
        changes_add_news(batch->changes, &(StoreNews){STORE_NEWS_DEVICES, request->player,
                                                      .other = request->asker.key});
    }
    players_list_devices(db, request->player.number, &request->devices);
}

bool devices_answer_read_only(Db *db, StoreDevicesRequest *request) {
    DeviceVerb verb = request->action.verb;
    if (verb == DEVICES_LIST && players_by_device(db, &request->asker.key, &request->player)) {
        players_list_devices(db, request->player.number, &request->devices);
        request->status = STORE_DEVICES_OK;
    } else if (verb == DEVICES_ENTER_CODE && !find_code(db, request)) {
        request->status = STORE_DEVICES_WRONG_CODE;
    } else {
        db_check(db, NULL);
        return false;
    }
    request->status = db_check(db, NULL) ? request->status : STORE_DEVICES_RETRY;
    return true;
}
