#include "database/sqlite.h"
#include "store/read/reader_private.h"
#include "store/sync/start_cache.h"
#include "store/tables/boards.h"
#include "store/tables/fingerprints.h"
#include "store/tables/players.h"
#include "store/tables/runs.h"
#include "store/write/batch.h"

#include <string.h>

enum {
    /* A transaction's log takes as much room as it deletes, and holds up all other writes. So a
     * player is erased in steps, with each run counted as its content and two pages. */
    ERASE_STEP_BYTES = 2 << 20
};

/* After an entry has been hidden or shown. Only losing the leader makes it search the whole board.
 */
static void update_board(WriteBatch *batch, const RankChange *change) {
    Db *db = batch->db;
    DbValue board = db_int(change->board);
    DbValue from = db_int((int64_t)change->from.order);
    db_run(db, "UPDATE boards SET total = total + ? WHERE id = ?",
           DB_ARGS(db_int((change->to.run != 0) - (change->from.run != 0)), board));
    if (change->to.run) {
        db_run(db,
               "UPDATE boards SET record = ?2 WHERE id = ?1 AND (record IS NULL OR record > ?2)",
               DB_ARGS(board, db_int((int64_t)change->to.order)));
    }
    if (change->from.run) { /* the lead may have passed to a run that never had it */
        db_run(db,
               "UPDATE boards SET record = (SELECT min(sort) FROM entries WHERE board = ?1 "
               "AND hidden = FALSE) WHERE id = ?1 AND record = ?2",
               DB_ARGS(board, from));
        db_run(db,
               "UPDATE entries SET record = TRUE WHERE board = ?1 AND hidden = FALSE AND run = "
               "(SELECT min(run) FROM boards CROSS JOIN entries ON board = id AND hidden = FALSE "
               "AND sort = boards.record WHERE id = ?1 AND boards.record >= ?2 "
               "AND NOT " IS_EVENT("name") ")",
               DB_ARGS(board, from));
    }
    changes_add_rank(batch->changes, *change);
}

/* Brings the player's entries and boards into line with their ban and their runs' removals. */
static void update_hidden(WriteBatch *batch, int64_t player) {
    g_autoptr(GArray) changes = boards_list_bests(batch->db, player);
    start_cache_mark_player(batch->db, player);
    db_run(batch->db,
           "UPDATE entries SET hidden = (SELECT banned FROM players WHERE id = ?1) "
           "OR (SELECT removed FROM runs WHERE id = run) WHERE player = ?1",
           DB_ARGS(db_int(player)));
    for (guint i = 0; i < changes->len; i++) {
        RankChange *change = &g_array_index(changes, RankChange, i);
        change->to = boards_best(batch->db, change->board, player);
        if (change->to.run != change->from.run) {
            update_board(batch, change);
        }
    }
}

static void save_ban(WriteBatch *batch, const StorePlayer *player) {
    db_run(batch->db,
           "UPDATE players SET banned = ?, ban_reason = nullif(?, ''), ban_ends_at = nullif(?, 0) "
           "WHERE id = ?",
           DB_ARGS(db_bool(player->banned), db_text(player->ban_reason),
                   db_int(player->ban_ends_at), db_int(player->number)));
    update_hidden(batch, player->number);
    db_run(batch->db, "DELETE FROM reports WHERE ? IN (player, reporter)",
           DB_ARGS(db_int(player->number)));
}

/* Deletes one of a banned player's runs, and any open board that it leaves empty. Returns what that
 * counts towards a step, or 0 if they have none. */
static int64_t erase_one_run(Db *db, int64_t player) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT run, sort, course, length(content) FROM entries "
                 "CROSS JOIN boards ON boards.id = board LEFT JOIN runs ON runs.id = run "
                 "WHERE entries.player = ? LIMIT 1",
                 DB_ARGS(db_int(player)));
    if (!query_next(&query)) {
        return 0;
    }
    DbValue run = db_int(query_int(&query, 0));
    DbValue sort = db_int(query_int(&query, 1));
    AUTO_FREE char *course = g_strdup(query_text(&query, 2));
    int64_t bytes = query_int(&query, 3) + 2 * DB_PAGE_BYTES;
    query_end(&query);
    db_run(db, "DELETE FROM fingerprints WHERE run = ?", DB_ARGS(run));
    db_run(db, "DELETE FROM runs WHERE id = ?", DB_ARGS(run));
    db_run(db,
           "DELETE FROM entries WHERE player = ? AND sort = ? AND run = ? "
           "AND board IN (SELECT id FROM boards WHERE course = ?)",
           DB_ARGS(db_int(player), sort, run, db_text(course)));
    db_run(db,
           "DELETE FROM boards WHERE name = ? "
           "AND NOT EXISTS (SELECT 1 FROM entries WHERE board = boards.id AND hidden = FALSE) "
           "AND NOT EXISTS (SELECT 1 FROM entries WHERE board = boards.id AND hidden = TRUE)",
           DB_ARGS(db_text(course)));
    return bytes;
}

/* True once the player has no runs left. They are banned from the first step on. */
static bool erase_some_runs(WriteBatch *batch, StorePlayer player) {
    if (!player.banned || player.ban_ends_at) {
        player.banned = true;
        player.ban_ends_at = 0;
        save_ban(batch, &player);
    }
    batch->erases = true;
    for (int64_t total = 0, bytes; total < ERASE_STEP_BYTES; total += bytes) {
        bytes = erase_one_run(batch->db, player.number);
        if (bytes == 0) {
            return true;
        }
    }
    return false;
}

static void erase_player(WriteBatch *batch, int64_t player) {
    const DbValue *id = DB_ARGS(db_int(player));
    db_run(batch->db, "DELETE FROM drafts WHERE player = ?", id);
    db_run(batch->db, "DELETE FROM devices WHERE player = ?", id);
    db_run(batch->db, "DELETE FROM codes WHERE player = ?", id);
    db_run(batch->db, "DELETE FROM merged_players WHERE player = ?", id);
    db_run(batch->db,
           "UPDATE acts SET player = NULL, run = NULL, old_name = NULL, reason = NULL WHERE player "
           "= ?",
           id);
    db_run(batch->db, "UPDATE acts SET moderator = NULL WHERE moderator = ?", id);
    players_delete(batch->db, player);
    batch->erased_a_player = true;
}

static void log_act(Db *db, const StoreAct *act, int64_t player) {
    bool on_run = store_act_is_on_run(act->kind);
    bool is_ban = act->kind == ACT_BAN;
    db_run(db,
           "INSERT INTO acts (done_at, kind, player, run, old_name, actor, moderator, reason, "
           "ends_at, id) VALUES (?, ?, ?, ?, ?, ?, nullif(?, 0), nullif(?, ''), nullif(?, "
           "0), " NEW_ACT_ID ")",
           DB_ARGS(db_int(act->now), db_int(act->kind), db_int(player),
                   db_blob(on_run ? act->run.bytes : NULL, RUN_ID_SIZE),
                   db_text(act->kind == ACT_RENAME ? act->old_name : NULL), db_int(act->actor),
                   db_int(act->moderator), db_text(is_ban ? act->player.ban_reason : ""),
                   db_int(is_ban ? act->ends_at : 0)));
}

/* A `run` of 0 is the player's name. False if there were none. */
static bool close_reports(Db *db, int64_t player, int64_t run) {
    return db_run(db, "DELETE FROM reports WHERE player = ? AND run = ? RETURNING 1",
                  DB_ARGS(db_int(player), db_int(run)));
}

static void release_run(Db *db, StoreAct *act, RunKey run) {
    const DbValue *id = DB_ARGS(db_int(run.number));
    act->changed = close_reports(db, run.player, run.number) ||
                   !db_run(db, "SELECT released FROM runs WHERE id = ?", id);
    if (act->changed) {
        log_act(db, act, run.player);
        db_run(db, "UPDATE runs SET released = TRUE WHERE id = ?", id);
    }
}

static bool check_impartial(const StoreAct *act, Error **error) {
    return act->actor != ACTOR_MODERATOR || act->moderator != act->player.number ||
           error_set(error, ERROR_REFUSED, "somebody else must judge your own runs and name");
}

static bool act_on_run(WriteBatch *batch, StoreAct *act, Error **error) {
    RunKey run = runs_find(batch->db, &act->run);
    if (!run.number) {
        return error_set(error, ERROR_NOT_FOUND, "there is no such run");
    }
    players_by_id(batch->db, run.player, &act->player);
    if (!check_impartial(act, error)) {
        return false;
    }
    if (act->kind == ACT_RELEASE) {
        release_run(batch->db, act, run);
        return true;
    }
    act->changed = run.removed != (act->kind == ACT_REMOVE);
    if (act->changed) {
        log_act(batch->db, act, run.player);
        db_run(batch->db,
               "UPDATE runs SET removed = NOT removed, "
               "newest_player = (SELECT max(id) FROM players) WHERE id = ?",
               DB_ARGS(db_int(run.number)));
        update_hidden(batch, run.player);
        close_reports(batch->db, run.player, run.number);
    }
    return true;
}

static bool rename_player(Db *db, StoreAct *act, int64_t player, Error **error) {
    if (!names_check(act->new_name, act->player.name, error)) {
        return false;
    }
    AUTO_CLEAR(NameForms) forms = names_forms(act->player.name);
    if (players_find_namesake(db, &forms, player)) {
        return error_set(error, ERROR_REFUSED, "another player has the name %s, or one like it",
                         act->player.name);
    }
    act->changed = strcmp(act->player.name, act->old_name) != 0;
    if (act->changed) {
        log_act(db, act, player);
        db_run(db, "UPDATE players SET barred = name WHERE id = ?", DB_ARGS(db_int(player)));
        players_set_name(db, player, act->player.name, &forms);
        close_reports(db, player, 0);
    }
    return true;
}

static bool ban_player(WriteBatch *batch, StoreAct *act, Error **error) {
    StorePlayer *player = &act->player;
    AUTO_FREE char *typed = text_trim(text_copy(act->reason ? act->reason : ""));
    AUTO_FREE char *reason = text_printable(*typed ? typed : player->ban_reason);
    if (strlen(reason) >= BAN_REASON_SIZE || (*typed && strcmp(reason, typed) != 0)) {
        return error_set(error, ERROR_USAGE, "a reason is one line of up to %d bytes",
                         BAN_REASON_SIZE - 1);
    }
    if (act->ends_at && act->ends_at <= act->now) {
        return error_set(error, ERROR_USAGE, "the ban's end has passed; give a later time");
    }
    act->changed = !player->banned || player->ban_ends_at != act->ends_at ||
                   strcmp(player->ban_reason, reason) != 0;
    if (act->changed) {
        player->banned = true;
        player->ban_ends_at = act->ends_at;
        g_strlcpy(player->ban_reason, reason, sizeof player->ban_reason);
        log_act(batch->db, act, player->number);
        save_ban(batch, player);
    }
    return true;
}

static void unban_player(WriteBatch *batch, StoreAct *act) {
    StorePlayer *player = &act->player;
    act->changed = player->banned;
    if (act->changed) {
        player->banned = false;
        player->ban_ends_at = 0;
        player->ban_reason[0] = '\0';
        log_act(batch->db, act, player->number);
        save_ban(batch, player);
    }
}

static bool act_on_player(WriteBatch *batch, StoreAct *act, Error **error) {
    Db *db = batch->db;
    int64_t player = act->player.number;
    switch (act->kind) {
    case ACT_RENAME:
        return rename_player(db, act, player, error);
    case ACT_BAN:
        return ban_player(batch, act, error);
    case ACT_UNBAN:
        unban_player(batch, act);
        return true;
    case ACT_ERASE:
        act->changed = true;
        act->unfinished = !erase_some_runs(batch, act->player);
        break;
    case ACT_DISMISS:
        act->changed = close_reports(db, player, 0);
        break;
    default:
        act->changed = act->player.moderator != (act->kind == ACT_PROMOTE);
        db_run(db, "UPDATE players SET moderator = ? WHERE id = ?",
               DB_ARGS(db_bool(act->kind == ACT_PROMOTE), db_int(player)));
    }
    if (act->changed && !act->unfinished) {
        log_act(db, act, player);
    }
    if (act->kind == ACT_ERASE && !act->unfinished) {
        erase_player(batch, player);
    }
    return true;
}

/* In the act's own transaction, so that none slips past the loss of the role. */
static bool check_moderator(Db *db, const StoreAct *act, Error **error) {
    StorePlayer moderator;
    if (!players_by_id(db, act->moderator, &moderator) || !store_player_moderates(&moderator)) {
        return error_set(error, ERROR_REFUSED, "you are not a moderator");
    }
    return (act->kind != ACT_ERASE && act->kind != ACT_PROMOTE && act->kind != ACT_DEMOTE) ||
           error_set(error, ERROR_REFUSED, "only the operator may do that");
}

static bool perform(WriteBatch *batch, StoreAct *act, Error **error) {
    bool is_moderators = act->actor == ACTOR_MODERATOR;
    if (is_moderators && !check_moderator(batch->db, act, error)) {
        return false;
    }
    if (store_act_is_on_run(act->kind)) {
        return act_on_run(batch, act, error);
    }
    if (!players_by_name(batch->db, act->name, &act->player)) {
        return error_set(error, ERROR_NOT_FOUND, "there is no player called %s", act->name);
    }
    if (is_moderators && act->player.moderator && act->kind != ACT_DISMISS) {
        return error_set(error, ERROR_REFUSED, "only the operator may do that to a moderator");
    }
    g_strlcpy(act->old_name, act->player.name, NAME_SIZE);
    return check_impartial(act, error) && act_on_player(batch, act, error);
}

static void tell_servers(WriteBatch *batch, const StoreAct *act) {
    const StorePlayer *player = &act->player;
    changes_add_thief(batch->changes, &player->key,
                      fingerprints_newest_heir(batch->db, player->number));
    if (act->kind == ACT_ERASE) { /* with no name, as the log's last row may stay for long */
        changes_add_news(batch->changes,
                         &(StoreNews){STORE_NEWS_ERASED, .player.key = player->key});
    } else if (!store_act_is_on_run(act->kind)) {
        changes_add_news(batch->changes, &(StoreNews){STORE_NEWS_PLAYER, .player = *player});
    }
    changes_add_news(batch->changes, &(StoreNews){.kind = STORE_NEWS_EVENTS});
}

bool batch_moderate(WriteBatch *batch, void *data, Error **error) {
    StoreAct *act = data;
    bool is_done = perform(batch, act, error);
    if (is_done && act->changed && !act->unfinished) {
        tell_servers(batch, act);
    }
    return is_done;
}

bool batch_end_ban(WriteBatch *batch, void *data, Error **error G_GNUC_UNUSED) {
    StoreAct *act = data;
    int64_t player = db_run(batch->db, "SELECT id FROM players WHERE banned AND ban_ends_at <= ?",
                            DB_ARGS(db_int(act->now)));
    act->changed = false;
    if (players_by_id(batch->db, player, &act->player)) {
        unban_player(batch, act);
        tell_servers(batch, act);
    }
    return true;
}

int64_t store_next_ban_end(StoreReader *reader) {
    int64_t end = db_run(reader->db, "SELECT min(ban_ends_at) FROM players WHERE banned", NULL);
    return !db_check(reader->db, NULL) ? 0 : end ? end : INT64_MAX;
}
