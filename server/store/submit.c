/* Decides which runs are kept, and enters them on their boards. */
#include "base/macros.h"
#include "store/batch.h"
#include "store/boards.h"
#include "store/fingerprints.h"
#include "store/players.h"
#include "store/runs.h"

typedef struct {
    Batch *batch;
    StoreSubmission *submission;
    const char *course;
    int64_t player;
    Rung rung; /* its run is 0 until it is stored */
} Arrival;

static bool is_entered(const Arrival *arrival, int64_t board) {
    return arrival->rung.run &&
           db_run(arrival->batch->db,
                  "SELECT 1 FROM entries WHERE player = ? AND board = ? AND sort = ? AND run = ?",
                  DB_ARGS(db_int(arrival->player), db_int(board),
                          db_int((int64_t)arrival->rung.order), db_int(arrival->rung.run)));
}

static void enter(Arrival *arrival, Standing *standing) {
    Db *db = arrival->batch->db;
    StoreSubmission *submission = arrival->submission;
    if (!arrival->rung.run) {
        arrival->rung.run = runs_insert(db, submission, arrival->player);
        arrival->batch->runs_stored++;
    }
    DbValue board = db_int(standing->board);
    DbValue sort = db_int((int64_t)arrival->rung.order);
    db_run(
        db,
        "INSERT INTO entries (player, board, sort, run, tag, hidden, record) "
        "VALUES (?1, ?2, ?3, ?4, ?5, 0, (SELECT ifnull(?3 < record, 1) FROM boards WHERE id = ?2))",
        DB_ARGS(db_int(arrival->player), board, sort, db_int(arrival->rung.run),
                db_int(runs_tag(submission->id))));
    db_run(
        db,
        "UPDATE boards SET total = total + ?1, record = min(ifnull(record, ?2), ?2) WHERE id = ?3",
        DB_ARGS(db_int(!standing->best.run), sort, board));
    /* Apart, since it has an index to keep up, and seldom anything to do. */
    db_run(db, "UPDATE boards SET played_at = ?1 WHERE id = ?2 AND played_at < ?1",
           DB_ARGS(db_int(submission->now), board));
    RankChange change = {standing->board, standing->best, arrival->rung};
    g_array_append_val(arrival->batch->changes, change);
    standing->best = arrival->rung;
}

static StoreStatus place(Arrival *arrival, StorePlacing *placing, bool may_start,
                         Standing *standing) {
    Db *db = arrival->batch->db;
    const StoreSubmission *submission = arrival->submission;
    standing->board =
        db_run(db, "SELECT id FROM boards WHERE name = ?", DB_ARGS(db_text(placing->board)));
    if (!standing->board) {
        if (!may_start) {
            return STORE_NEW_BOARD;
        }
        standing->board = db_insert(
            db, "INSERT INTO boards (name, course, mode, played_at) VALUES (?, ?, ?, ?)",
            DB_ARGS(db_text(placing->board), db_text(arrival->course),
                    db_int(submission->run->content.course.mode), db_int(submission->now)));
        placing->started_board = true;
    }
    standing->best = boards_best(db, standing->board, arrival->player);
    if (is_entered(arrival, standing->board)) {
        return STORE_DUPLICATE;
    }
    if (standing->best.run && standing->best.order <= arrival->rung.order) {
        return STORE_NOT_BEST;
    }
    enter(arrival, standing);
    return STORE_STORED;
}

void batch_submit(Batch *batch, StoreSubmission *submission, Standing standings[STORE_BOARDS]) {
    Db *db = batch->db;
    const RunContent *content = &submission->run->content;
    store_run_id(submission->key, submission->run, submission->id);
    const char *open_board = submission->placings[STORE_OPEN].board;
    Arrival arrival = {.batch = batch,
                       .submission = submission,
                       .course = open_board[0] ? open_board : submission->run->course->id,
                       .player = players_enrol(db, submission),
                       .rung.order = result_order(&content->claim, content->course.mode)};
    RunKey known =
        runs_find_on(db, submission->id, arrival.player, arrival.course, arrival.rung.order);
    arrival.rung.run = known.number;
    bool banned = players_is_banned(db, arrival.player);
    if (submission->draft) {
        db_run(db, "DELETE FROM drafts WHERE number = ? AND player = ?",
               DB_ARGS(db_int((int64_t)submission->draft), db_int(arrival.player)));
    }
    submission->status = STORE_NEW_BOARD;
    for (int i = 0; i < STORE_BOARDS; i++) {
        StorePlacing *placing = &submission->placings[i];
        if (!placing->board[0]) {
            continue;
        }
        bool may_start = submission->may_start_board || i == STORE_DAILY;
        placing->status = !arrival.player ? STORE_ERASED
                          : banned        ? STORE_BANNED
                          : known.removed ? STORE_REMOVED
                                          : place(&arrival, placing, may_start, &standings[i]);
        submission->status = MIN(submission->status, placing->status);
    }
    /* The upload of a live run can overtake its stream's end. */
    if (known.number && submission->live) {
        db_run(db, "UPDATE runs SET live = 1, lag_ms = ? WHERE id = ? AND NOT live",
               DB_ARGS(db_int(submission->lag_ms), db_int(known.number)));
    }
}

void batch_save_draft(Batch *batch, StoreSubmission *draft) {
    int64_t id = players_enrol(batch->db, draft);
    if (!id) {
        draft->status = STORE_ERASED;
        return;
    }
    db_run(batch->db,
           "INSERT INTO drafts (number, player, board, lag_ms, saved_at, content) "
           "VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
           "ON CONFLICT DO UPDATE SET lag_ms = ?4, saved_at = ?5, content = ?6",
           DB_ARGS(db_int((int64_t)draft->draft), db_int(id),
                   db_text(draft->placings[STORE_DAILY].board), db_int(draft->lag_ms),
                   db_int(draft->now), db_bytes(draft->run->bytes)));
    draft->status = STORE_STORED;
}

static void recover_draft(Batch *batch, const Query *query) {
    AUTO(Blob) content = query_bytes(query, 4);
    AUTO(Run) run = content ? run_new(content, NULL, NULL) : NULL;
    if (!run) {
        g_warning("a saved daily run cannot be read, and is dropped");
        return;
    }
    StoreSubmission submission = {.run = run,
                                  .live = true,
                                  .lag_ms = (uint32_t)query_int(query, 2),
                                  .now = query_int(query, 3)};
    query_copy(query, 0, submission.key, STORE_KEY_SIZE);
    AUTO(Blob) fingerprint = submission.fingerprint = fingerprints_take(run, submission.key);
    g_strlcpy(submission.placings[STORE_DAILY].board, query_text(query, 1), COURSE_NAME_SIZE);
    Standing standings[STORE_BOARDS] = {0};
    batch_submit(batch, &submission, standings);
}

void batch_recover_drafts(Batch *batch) {
    AUTO_CLEAR(Query)
    query = db_query(batch->db,
                     "SELECT key, board, lag_ms, saved_at, content FROM drafts "
                     "JOIN players ON players.id = player ORDER BY saved_at",
                     NULL);
    while (query_next(&query)) {
        recover_draft(batch, &query);
    }
    db_run(batch->db, "DELETE FROM drafts", NULL);
}
