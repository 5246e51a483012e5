#include "store/tables/players.h"

#include "base/date.h"
#include "store/tables/name_search.h"

#include <sodium.h>
#include <string.h>

enum {
    MADE_NAME_ATTEMPTS = 16 /* a made-up name is among this many, all but always */
};

#define SELECT_PLAYER                                                                              \
    "SELECT id, key, name, banned, joined_at, moderator, ban_ends_at, ban_reason FROM players "

static int64_t read_player(DbQuery *query, StorePlayer *player) {
    if (!query_next(query)) {
        return 0;
    }
    *player = (StorePlayer){.number = query_int(query, 0),
                            .banned = query_int(query, 3),
                            .joined_at = query_int(query, 4),
                            .moderator = query_int(query, 5),
                            .ban_ends_at = query_int(query, 6)};
    g_strlcpy(player->ban_reason, query_text(query, 7), sizeof player->ban_reason);
    query_copy(query, 1, &player->key, sizeof player->key);
    g_strlcpy(player->name, query_text(query, 2), NAME_SIZE);
    return query_int(query, 0);
}

int64_t players_by_id(Db *db, int64_t id, StorePlayer *player) {
    AUTO_CLEAR(DbQuery) query = db_query(db, SELECT_PLAYER "WHERE id = ?", DB_ARGS(db_int(id)));
    return read_player(&query, player);
}

int64_t players_by_key(Db *db, const PlayerKey *key, StorePlayer *player) {
    AUTO_CLEAR(DbQuery) query = db_query(db, SELECT_PLAYER "WHERE key = ?", DB_ARGS(db_id(key)));
    return read_player(&query, player);
}

int64_t players_by_device(Db *db, const PlayerKey *device, StorePlayer *player) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 SELECT_PLAYER "WHERE id = (SELECT player FROM devices WHERE key = ?1 AND "
                               "is_added UNION ALL SELECT player FROM devices WHERE key = ?1 AND "
                               "player = (SELECT id FROM players WHERE key = ?1) LIMIT 1)",
                 DB_ARGS(db_id(device)));
    return read_player(&query, player);
}

int64_t players_find_owner(Db *db, const PlayerKey *key) {
    return db_run(db,
                  "SELECT id FROM players WHERE key = ?1 UNION ALL "
                  "SELECT player FROM merged_players WHERE key = ?1",
                  DB_ARGS(db_id(key)));
}

void players_list_devices(Db *db, int64_t player, StoreDevices *devices) {
    const DbValue *id = DB_ARGS(db_int(player));
    *devices =
        (StoreDevices){.recovery_made_at = db_run(
                           db, "SELECT made_at FROM codes WHERE player = ? AND is_recovery", id)};
    AUTO_CLEAR(DbQuery) query = db_query(db,
                                         "SELECT key, kind, joined_at, seen_at FROM devices WHERE "
                                         "player = ? ORDER BY joined_at, key",
                                         id);
    while (devices->count < PROTO_MAX_DEVICES && query_next(&query)) {
        StoreDevice *device = &devices->items[devices->count++];
        query_copy(&query, 0, &device->key, sizeof device->key);
        device->kind = (DeviceKind)query_enum(&query, 1, DEVICE_KIND_COUNT);
        device->joined_at = query_int(&query, 2);
        device->seen_at = query_int(&query, 3);
    }
}

int64_t players_by_name(Db *db, const char *name, StorePlayer *player) {
    AUTO_CLEAR(NameForms) forms = names_forms(name);
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 SELECT_PLAYER "WHERE id IN (SELECT id FROM players WHERE folded IN (?1, ?2) "
                               "UNION ALL SELECT id FROM players WHERE drawn IN (?1, ?2)) "
                               "ORDER BY folded = ?1 DESC",
                 DB_ARGS(db_text(forms.folded), db_text(forms.drawn)));
    return read_player(&query, player);
}

/* The query is the same whoever asks, so that a renaming uses up an answer that was read ahead. */
static int64_t find_other_with_form(Db *db, const char *form, int64_t id) {
    AUTO_CLEAR(DbQuery) query = db_query(db,
                                         "SELECT id FROM players WHERE folded = ?1 UNION ALL "
                                         "SELECT id FROM players WHERE drawn = ?1",
                                         DB_ARGS(db_text(form)));
    while (query_next(&query)) {
        if (query_int(&query, 0) != id) {
            return query_int(&query, 0);
        }
    }
    return 0;
}

int64_t players_find_namesake(Db *db, const NameForms *forms, int64_t id) {
    int64_t namesake = find_other_with_form(db, forms->folded, id);
    return namesake || strcmp(forms->drawn, forms->folded) == 0
               ? namesake
               : find_other_with_form(db, forms->drawn, id);
}

void players_set_name(Db *db, int64_t id, const char *name, const NameForms *forms) {
    db_run(db, "UPDATE players SET name = ?1, folded = ?2, drawn = nullif(?3, ?2) WHERE id = ?4",
           DB_ARGS(db_text(name), db_text(forms->folded), db_text(forms->drawn), db_int(id)));
    name_search_replace(db, id, name);
}

static bool is_barred(Db *db, int64_t id, const NameForms *forms) {
    if (!id) {
        return false;
    }
    AUTO_CLEAR(DbQuery) query = db_query(
        db, "SELECT barred FROM players WHERE id = ? AND barred IS NOT NULL", DB_ARGS(db_int(id)));
    if (!query_next(&query)) {
        return false;
    }
    AUTO_CLEAR(NameForms) barred = names_forms(query_text(&query, 0));
    return strcmp(barred.folded, forms->folded) == 0 || strcmp(barred.folded, forms->drawn) == 0;
}

/* What a login finds, and what it would change. */
typedef struct {
    int64_t id;
    char name[NAME_SIZE]; /* a new name that the player can have, or "" */
    NameForms forms;
} NamePlan;

static void name_plan_clear(NamePlan *plan) {
    names_clear_forms(&plan->forms);
}
DEFINE_AUTO_CLEAR(NamePlan, name_plan_clear)

static StoreNameStatus plan_wish(Db *db, const StoreLogin *login, NamePlan *plan) {
    char name[NAME_SIZE];
    if (!login->wish[0] || login->player.banned) {
        return STORE_NAME_OK;
    }
    if (!names_check(login->wish, name, NULL)) {
        return STORE_NAME_INVALID;
    }
    if (plan->id && strcmp(name, login->player.name) == 0) {
        return STORE_NAME_OK;
    }
    plan->forms = names_forms(name);
    if (players_find_namesake(db, &plan->forms, plan->id) ||
        is_barred(db, plan->id, &plan->forms)) {
        return STORE_NAME_TAKEN;
    }
    g_strlcpy(plan->name, name, NAME_SIZE);
    return STORE_NAME_OK;
}

static void plan_made_name(Db *db, const uint8_t *key, NamePlan *plan) {
    unsigned attempt = 0;
    do {
        names_make(key, attempt++, plan->name);
        names_clear_forms(&plan->forms);
        plan->forms = names_forms(plan->name);
    } while (players_find_namesake(db, &plan->forms, 0));
}

/* A device that has left a player is a stranger, and must share nothing with them. */
static PlayerKey make_up_key(Db *db, PlayerKey key) {
    while (players_find_owner(db, &key)) {
        PlayerKey taken = key;
        crypto_generichash(key.bytes, sizeof key, taken.bytes, sizeof taken, NULL, 0);
    }
    return key;
}

bool players_is_invited(Db *db, const char *code, int64_t now) {
    return *code && db_run(db, "SELECT 1 FROM invites WHERE code = ? AND expires_at > ?",
                           DB_ARGS(db_text(code), db_int(now)));
}

static int64_t find_or_make_up(Db *db, StoreLogin *login) {
    int64_t id = players_by_device(db, &login->key, &login->player);
    login->was_known = id != 0;
    login->is_invited = !id && players_is_invited(db, login->invite, login->now);
    login->has_merged =
        id && db_run(db, "SELECT 1 FROM merged_players WHERE player = ?", DB_ARGS(db_int(id)));
    if (!id) {
        login->player = (StorePlayer){.key = make_up_key(db, login->key), .joined_at = login->now};
        names_make(login->player.key.bytes, 0, login->player.name);
    }
    return id;
}

/* So that logging in costs a write once a day at most. */
static bool is_device_outdated(Db *db, const StoreLogin *login) {
    return db_run(db,
                  "SELECT seen_at < ?2 OR ?3 NOT IN (0, kind) FROM devices "
                  "WHERE player = ?4 AND key = ?1",
                  DB_ARGS(db_id(&login->key),
                          db_int(login->now - login->now % DATE_SECONDS_PER_DAY),
                          db_int(login->kind), db_int(login->player.number)));
}

bool players_login_read_only(Db *db, StoreLogin *login) {
    AUTO_CLEAR(NamePlan) plan = {.id = find_or_make_up(db, login)};
    /* A new player needs a write anyway, so only the writer checks their wish. */
    login->name_status = plan.id ? plan_wish(db, login, &plan) : STORE_NAME_RETRY;
    bool is_outdated = plan.id && !login->player.banned && is_device_outdated(db, login);
    login->is_unread = !db_check(db, NULL);
    if (login->is_unread) {
        return false;
    }
    if (plan.name[0]) {
        login->name_status = STORE_NAME_RETRY;
    }
    return is_outdated ||
           (login->name_status == STORE_NAME_RETRY && (login->was_known || login->may_join));
}

/* A merged or erased player's number may be free, but whoever got it would seem to have been here
 * before a run's removal, and could take that run from a thief. */
static int64_t next_number(Db *db) {
    return db_new_id(db, "SELECT max(id) FROM (SELECT max(id) AS id FROM players UNION ALL "
                         "SELECT max(newest_player) FROM runs WHERE removed) AS used");
}

static int64_t add_player(Db *db, StoreLogin *login, NamePlan *plan) {
    StorePlayer *player = &login->player;
    if (!plan->name[0]) {
        plan_made_name(db, player->key.bytes, plan);
    }
    g_strlcpy(player->name, plan->name, NAME_SIZE);
    player->number = next_number(db);
    db_run(db,
           "INSERT INTO players (key, name, folded, drawn, joined_at, id) "
           "VALUES (?1, ?2, ?3, nullif(?4, ?3), ?5, ?6)",
           DB_ARGS(db_id(&player->key), db_text(plan->name), db_text(plan->forms.folded),
                   db_text(plan->forms.drawn), db_int(login->now), db_int(player->number)));
    name_search_add(db, player->number, plan->name);
    db_run(db, "INSERT INTO devices VALUES (?1, ?2, ?2 != ?3, ?4, ?5, ?5)",
           DB_ARGS(db_int(player->number), db_id(&login->key), db_id(&player->key),
                   db_int(login->kind), db_int(login->now)));
    if (login->is_invited) {
        db_run(db, "UPDATE invites SET joined = joined + 1 WHERE code = ?",
               DB_ARGS(db_text(login->invite)));
    }
    return player->number;
}

void players_read_for_login(Db *db, StoreLogin login) {
    AUTO_CLEAR(NamePlan) plan = {.id = find_or_make_up(db, &login)};
    plan_wish(db, &login, &plan);
    if (plan.id) {
        is_device_outdated(db, &login);
    } else if (!plan.name[0]) {
        plan_made_name(db, login.player.key.bytes, &plan);
    }
}

int64_t players_login(Db *db, StoreLogin *login) {
    AUTO_CLEAR(NamePlan) plan = {.id = find_or_make_up(db, login)};
    login->name_status = plan_wish(db, login, &plan);
    if (!plan.id) {
        return login->may_join ? add_player(db, login, &plan) : 0;
    }
    if (plan.name[0]) {
        g_strlcpy(login->player.name, plan.name, NAME_SIZE);
        players_set_name(db, plan.id, plan.name, &plan.forms);
        if (login->has_merged) {
            db_forget(db); /* the old name may have been read ahead for another of their devices */
        }
    }
    if (is_device_outdated(db, login)) {
        db_run(
            db,
            "UPDATE devices SET seen_at = ?2, kind = coalesce(nullif(?3, 0), kind) "
            "WHERE player = ?4 AND key = ?1",
            DB_ARGS(db_id(&login->key), db_int(login->now), db_int(login->kind), db_int(plan.id)));
    }
    return plan.id;
}

int64_t players_find_or_add(Db *db, const StoreSubmission *submission) {
    int64_t id = players_find_owner(db, &submission->key);
    if (id || submission->player_was_stored) {
        return id;
    }
    StoreLogin login = {.key = submission->device ? *submission->device : submission->key,
                        .may_join = true,
                        .now = submission->now};
    g_strlcpy(login.wish, submission->name, NAME_SIZE);
    return players_login(db, &login);
}

static bool has_made_name(const StorePlayer *player) {
    char made[NAME_SIZE];
    for (unsigned attempt = 0; attempt < MADE_NAME_ATTEMPTS; attempt++) {
        names_make(player->key.bytes, attempt, made);
        if (strcmp(made, player->name) == 0) {
            return true;
        }
    }
    return false;
}

void players_delete(Db *db, int64_t id) {
    name_search_remove(db, id);
    db_run(db, "DELETE FROM players WHERE id = ?", DB_ARGS(db_int(id)));
}

/* Of reports that come to be the same, the first stays. */
static void merge_reports(Db *db, const DbValue *both) {
#define SAME_AS_MERGED(column)                                                                     \
    "(first." column " = reports." column " OR (first." column " IN (?1, ?2) AND reports." column  \
    " IN (?1, ?2))) "
    db_run(
        db,
        "DELETE FROM reports WHERE (player IN (?1, ?2) OR reporter IN (?1, ?2)) AND EXISTS "
        "(SELECT 1 FROM reports AS first WHERE first.id < reports.id AND first.run = reports.run "
        "AND " SAME_AS_MERGED("player") "AND " SAME_AS_MERGED("reporter") ")",
        both);
    db_run(db, "UPDATE reports SET player = ?2 WHERE player = ?1", both);
    db_run(db, "UPDATE reports SET reporter = ?2 WHERE reporter = ?1", both);
}

void players_merge(Db *db, const StorePlayer *from, StorePlayer *into, int64_t now) {
    AUTO_CLEAR(NameForms) forms = names_forms(from->name);
    AUTO_CLEAR(NameForms) usual_forms = names_forms(into->name);
    bool takes_name =
        is_barred(db, from->number, &usual_forms) ||
        (has_made_name(into) && !has_made_name(from) && !is_barred(db, into->number, &forms));
    const DbValue *both = DB_ARGS(db_int(from->number), db_int(into->number));
    db_run(db, "UPDATE acts SET player = ?2 WHERE player = ?1", both);
    db_run(db, "UPDATE acts SET moderator = ?2 WHERE moderator = ?1", both);
    merge_reports(db, both);
    db_run(db, "UPDATE merged_players SET player = ?2 WHERE player = ?1", both);
    db_run(db,
           "UPDATE players SET barred = (SELECT barred FROM players WHERE id = ?1) "
           "WHERE id = ?2 AND barred IS NULL",
           both);
    db_run(db, "INSERT INTO merged_players VALUES (?, ?, ?, ?)",
           DB_ARGS(db_id(&from->key), db_int(into->number),
                   db_text(takes_name ? into->name : from->name), db_int(now)));
    players_delete(db, from->number);
    if (takes_name) {
        g_strlcpy(into->name, from->name, NAME_SIZE);
        players_set_name(db, into->number, into->name, &forms);
    }
}

bool players_is_banned(Db *db, int64_t id) {
    /* The index is tiny, so this reads nothing from the disk. */
    return db_run(db, "SELECT 1 FROM players INDEXED BY players_banned WHERE id = ? AND banned",
                  DB_ARGS(db_int(id)));
}
