#include "store/batch.h"
#include "store/boards.h"
#include "store/players.h"
#include "store/runs.h"

#include <string.h>

enum {
    /* A transaction's log takes as much room as it deletes, and holds up all other writes. So a
     * player is erased in steps, with each run counted as its content and two pages. */
    ERASE_STEP_BYTES = 2 << 20
};

static void update_board(WriteBatch *batch, const RankChange *change) {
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
static void update_hidden(WriteBatch *batch, int64_t player) {
    g_autoptr(GArray) changes = boards_list_bests(batch->db, player);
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

static void set_banned(WriteBatch *batch, int64_t player, bool banned) {
    db_run(batch->db, "UPDATE players SET banned = ? WHERE id = ?",
           DB_ARGS(db_int(banned), db_int(player)));
    update_hidden(batch, player);
}

/* Deletes one of a banned player's runs, and any open board that it leaves empty. Returns what that
 * counts towards a step, or 0 if they have none. */
static int64_t erase_one_run(Db *db, int64_t player) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT run, sort, course, length(content) FROM entries "
                 "CROSS JOIN boards ON boards.id = board LEFT JOIN runs ON runs.id = run "
                 "WHERE entries.player = ?",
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
           "AND NOT EXISTS (SELECT 1 FROM entries WHERE board = boards.id)",
           DB_ARGS(db_text(course)));
    return bytes;
}

/* True once the player has no runs left. They are banned from the first step on. */
static bool erase_some_runs(WriteBatch *batch, int64_t player) {
    if (!players_is_banned(batch->db, player)) {
        set_banned(batch, player, true);
    }
    batch->must_clear_log = true;
    for (int64_t total = 0, bytes; total < ERASE_STEP_BYTES; total += bytes) {
        bytes = erase_one_run(batch->db, player);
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
    db_run(batch->db, "UPDATE acts SET player = NULL, run = NULL, old_name = NULL WHERE player = ?",
           id);
    db_run(batch->db, "DELETE FROM players WHERE id = ?", id);
    batch->erased_a_player = true;
}

static void log_act(Db *db, const StoreAct *act, int64_t player) {
    bool on_run = store_act_is_on_run(act->kind);
    db_run(db, "INSERT INTO acts (done_at, kind, player, run, old_name) VALUES (?, ?, ?, ?, ?)",
           DB_ARGS(db_int(act->now), db_int(act->kind), db_int(player),
                   db_blob(on_run ? act->run.bytes : NULL, RUN_ID_SIZE),
                   db_text(act->kind == ACT_RENAME ? act->old_name : NULL)));
}

static void release_run(Db *db, StoreAct *act, RunKey run) {
    const DbValue *id = DB_ARGS(db_int(run.number));
    act->changed = !db_run(db, "SELECT released FROM runs WHERE id = ?", id);
    if (act->changed) {
        log_act(db, act, run.player);
        db_run(db, "UPDATE runs SET released = 1 WHERE id = ?", id);
    }
}

static bool act_on_run(WriteBatch *batch, StoreAct *act, Error **error) {
    RunKey run = runs_find(batch->db, &act->run);
    if (!run.number) {
        return error_set(error, ERROR_NOT_FOUND, "there is no such run");
    }
    players_by_id(batch->db, run.player, &act->player);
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
    }
    return true;
}

bool batch_moderate(WriteBatch *batch, void *data, Error **error) {
    StoreAct *act = data;
    if (store_act_is_on_run(act->kind)) {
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
    act->unfinished = act->kind == ACT_ERASE && !erase_some_runs(batch, player);
    if (!act->changed || act->unfinished) {
        return true;
    }
    log_act(batch->db, act, player);
    if (act->kind == ACT_ERASE) {
        erase_player(batch, player);
    } else {
        act->player.banned = act->kind == ACT_BAN;
        set_banned(batch, player, act->player.banned);
    }
    return true;
}
