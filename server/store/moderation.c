#include "base/macros.h"
#include "store/batch.h"
#include "store/boards.h"
#include "store/players.h"
#include "store/runs.h"

#include <string.h>

/* The player's best on each board that they have played, as the `from` of a RankChange. */
static GArray *note_bests(Db *db, int64_t player) {
    GArray *changes = g_array_new(false, false, sizeof(RankChange));
    AUTO_CLEAR(Query)
    query = db_query(db, "SELECT DISTINCT board FROM entries WHERE player = ?",
                     DB_ARGS(db_int(player)));
    while (query_next(&query)) {
        RankChange change = {.board = query_int(&query, 0)};
        change.from = boards_best(db, change.board, player);
        g_array_append_val(changes, change);
    }
    return changes;
}

static void settle_board(Batch *batch, const RankChange *change) {
    /* Only losing the leader makes it search the whole board. */
    db_run(batch->db,
           "UPDATE boards SET total = total + ?2, record = CASE "
           "WHEN record = ?3 THEN (SELECT min(sort) FROM entries WHERE board = ?1 AND hidden = 0) "
           "ELSE coalesce(min(record, ?4), record, ?4) END WHERE id = ?1",
           DB_ARGS(db_int(change->board), db_int((change->to.run != 0) - (change->from.run != 0)),
                   change->from.run ? db_int((int64_t)change->from.order) : db_blob(NULL, 0),
                   change->to.run ? db_int((int64_t)change->to.order) : db_blob(NULL, 0)));
    g_array_append_vals(batch->changes, change, 1);
}

/* Brings the player's entries and boards into line with their ban and their runs' removals. */
static void settle(Batch *batch, int64_t player) {
    g_autoptr(GArray) changes = note_bests(batch->db, player);
    db_run(batch->db,
           "UPDATE entries SET hidden = (SELECT banned FROM players WHERE id = ?1) "
           "OR (SELECT removed FROM runs WHERE id = run) WHERE player = ?1",
           DB_ARGS(db_int(player)));
    for (guint i = 0; i < changes->len; i++) {
        RankChange *change = &g_array_index(changes, RankChange, i);
        change->to = boards_best(batch->db, change->board, player);
        if (change->to.run != change->from.run) {
            settle_board(batch, change);
        }
    }
}

static void set_banned(Batch *batch, int64_t player, bool banned) {
    db_run(batch->db, "UPDATE players SET banned = ? WHERE id = ?",
           DB_ARGS(db_int(banned), db_int(player)));
    settle(batch, player);
}

static void erase(Batch *batch, int64_t player) {
    static const char *const statements[] = {
        "DELETE FROM trails WHERE run IN (SELECT run FROM entries WHERE player = ?)",
        "DELETE FROM runs WHERE id IN (SELECT run FROM entries WHERE player = ?)",
        "DELETE FROM entries WHERE player = ?",
        "DELETE FROM drafts WHERE player = ?",
        "UPDATE acts SET player = NULL, run = NULL, old_name = NULL WHERE player = ?",
        "DELETE FROM players WHERE id = ?",
    };
    set_banned(batch, player, true);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        db_run(batch->db, statements[i], DB_ARGS(db_int(player)));
    }
    batch->must_clear_log = true;
}

static void log_act(Db *db, const StoreAct *act, int64_t player) {
    bool on_run = act->kind == ACT_REMOVE || act->kind == ACT_RESTORE;
    db_run(db, "INSERT INTO acts (done_at, kind, player, run, old_name) VALUES (?, ?, ?, ?, ?)",
           DB_ARGS(db_int(act->now), db_int(act->kind), db_int(player),
                   db_blob(on_run ? act->run : NULL, STORE_RUN_ID_SIZE),
                   db_text(act->kind == ACT_RENAME ? act->old_name : NULL)));
}

static bool act_on_run(Batch *batch, StoreAct *act, Error **error) {
    RunKey run = runs_find(batch->db, act->run);
    if (!run.number) {
        return error_set(error, ERROR_NOT_FOUND, "there is no such run");
    }
    players_by_id(batch->db, run.player, &act->player);
    act->changed = run.removed != (act->kind == ACT_REMOVE);
    if (act->changed) {
        log_act(batch->db, act, run.player);
        db_run(batch->db, "UPDATE runs SET removed = NOT removed WHERE id = ?",
               DB_ARGS(db_int(run.number)));
        settle(batch, run.player);
    }
    return true;
}

static bool rename_player(Db *db, StoreAct *act, int64_t player, Error **error) {
    if (!names_check(act->new_name, act->player.name, error)) {
        return false;
    }
    AUTO_CLEAR(NameForms) forms = names_forms(act->player.name);
    if (players_name_is_taken(db, &forms, player)) {
        return error_set(error, ERROR_REFUSED, "another player has the name %s, or one like it",
                         act->player.name);
    }
    act->changed = strcmp(act->player.name, act->old_name) != 0;
    if (act->changed) {
        log_act(db, act, player);
        db_run(db, "UPDATE players SET barred = folded WHERE id = ?", DB_ARGS(db_int(player)));
        players_set_name(db, player, act->player.name, &forms);
    }
    return true;
}

bool batch_moderate(Batch *batch, StoreAct *act, Error **error) {
    if (act->kind == ACT_REMOVE || act->kind == ACT_RESTORE) {
        return act_on_run(batch, act, error);
    }
    int64_t player = players_by_name(batch->db, act->name, &act->player);
    if (!player) {
        return error_set(error, ERROR_NOT_FOUND, "there is no player called %s", act->name);
    }
    g_strlcpy(act->old_name, act->player.name, NAME_SIZE);
    if (act->kind == ACT_RENAME) {
        return rename_player(batch->db, act, player, error);
    }
    act->changed = act->kind == ACT_ERASE || act->player.banned != (act->kind == ACT_BAN);
    if (!act->changed) {
        return true;
    }
    log_act(batch->db, act, player);
    if (act->kind == ACT_ERASE) {
        erase(batch, player);
    } else {
        act->player.banned = act->kind == ACT_BAN;
        set_banned(batch, player, act->player.banned);
    }
    return true;
}
