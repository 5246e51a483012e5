#include "store/invites.h"

#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"
#include "store/tables/players.h"

static bool add_invite(WriteBatch *batch, void *data, Error **error G_GNUC_UNUSED) {
    const StoreInvite *invite = data;
    db_run(batch->db, "INSERT INTO invites VALUES (?, ?, ?, 0)",
           DB_ARGS(db_text(invite->code), db_int(invite->made_at), db_int(invite->expires_at)));
    return true;
}

bool store_add_invite(Store *store, const StoreInvite *invite, Error **error) {
    return store_write(store, add_invite, (void *)invite, error);
}

static bool withdraw_invite(WriteBatch *batch, void *code, Error **error) {
    return db_run(batch->db, "DELETE FROM invites WHERE code = ? RETURNING 1",
                  DB_ARGS(db_text(code))) ||
           error_set(error, ERROR_NOT_FOUND,
                     "there is no such invitation; `invite list` shows them");
}

bool store_withdraw_invite(Store *store, const char *code, Error **error) {
    return store_write(store, withdraw_invite, (void *)code, error);
}

GArray *store_invites(StoreReader *reader, Error **error) {
    g_autoptr(GArray) invites = g_array_new(false, false, sizeof(StoreInvite));
    AUTO_CLEAR(DbQuery) query = db_query(
        reader->db, "SELECT code, made_at, expires_at, joined FROM invites ORDER BY made_at, code",
        NULL);
    while (query_next(&query)) {
        StoreInvite invite = {"", query_int(&query, 1), query_int(&query, 2),
                              (uint32_t)query_int(&query, 3)};
        g_strlcpy(invite.code, query_text(&query, 0), sizeof invite.code);
        g_array_append_val(invites, invite);
    }
    return db_check(reader->db, error) ? TAKE(invites) : NULL;
}

static bool set_entrance(WriteBatch *batch, void *data, Error **error G_GNUC_UNUSED) {
    const StoreEntrance *entrance = data;
    const DbValue *row =
        DB_ARGS(db_text(entrance->page), db_text(entrance->game), db_bool(entrance->is_open));
    if (!db_run(batch->db, "SELECT 1 FROM entrance WHERE page = ? AND game = ? AND is_open = ?",
                row)) {
        db_run(batch->db, "DELETE FROM entrance", NULL);
        db_run(batch->db, "INSERT INTO entrance VALUES (?, ?, ?)", row);
    }
    return true;
}

bool store_set_entrance(Store *store, const StoreEntrance *entrance, Error **error) {
    return store_write(store, set_entrance, (void *)entrance, error);
}

StoreEntrance store_entrance(StoreReader *reader) {
    AUTO_CLEAR(DbQuery) query =
        db_query(reader->db, "SELECT page, game, is_open FROM entrance", NULL);
    if (!query_next(&query)) {
        db_check(reader->db, NULL);
        return (StoreEntrance){0};
    }
    return (StoreEntrance){g_strdup(query_text(&query, 0)), g_strdup(query_text(&query, 1)),
                           query_int(&query, 2) != 0};
}

void store_entrance_clear(StoreEntrance *entrance) {
    g_free(entrance->page);
    g_free(entrance->game);
}

bool store_is_invited(StoreReader *reader, const char *code, int64_t now) {
    bool is_invited = players_is_invited(reader->db, code, now);
    return db_check(reader->db, NULL) && is_invited;
}

bool store_is_member(StoreReader *reader, const PlayerKey *device) {
    StorePlayer player;
    bool is_member = players_by_device(reader->db, device, &player) && !player.banned;
    return db_check(reader->db, NULL) && is_member;
}
