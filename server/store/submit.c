/* Decides which runs are kept, and enters them on their boards. */
#include "base/macros.h"
#include "store/batch.h"
#include "store/boards.h"
#include "store/events.h"
#include "store/fingerprints.h"
#include "store/players.h"
#include "store/runs.h"

typedef struct {
    WriteBatch *batch;
    StoreSubmission *submission;
    const char *course;
    int64_t player;
    RankKey rank_key; /* its run is 0 until it is stored */
    bool was_stored;  /* before this submission */
} NewRun;

static bool has_entry(const NewRun *new_run, int64_t board) {
    return new_run->was_stored &&
           db_run(new_run->batch->db,
                  "SELECT 1 FROM entries WHERE player = ? AND board = ? AND sort = ? AND run = ?",
                  DB_ARGS(db_int(new_run->player), db_int(board),
                          db_int((int64_t)new_run->rank_key.order), db_int(new_run->rank_key.run)));
}

/* A row of boards, which a stretch of submissions reads and writes once. */
typedef struct {
    int64_t id; /* 0 if there is no such board */
    int64_t total, record, played_at;
    bool is_unsaved; /* its total or its record */
} BoardState;

static BoardState *read_board(WriteBatch *batch, const char *name) {
    BoardState *board = g_hash_table_lookup(batch->boards, name);
    if (board) {
        return board;
    }
    board = g_new0(BoardState, 1);
    g_hash_table_insert(batch->boards, g_strdup(name), board);
    AUTO_CLEAR(DbQuery) query =
        db_query(batch->db, "SELECT id, total, record, played_at FROM boards WHERE name = ?",
                 DB_ARGS(db_text(name)));
    if (query_next(&query)) {
        *board = (BoardState){query_int(&query, 0), query_int(&query, 1), query_int(&query, 2),
                              .played_at = query_int(&query, 3)};
    }
    return board;
}

static gboolean save_board(void *name G_GNUC_UNUSED, void *value, void *db) {
    const BoardState *board = value;
    if (board->is_unsaved) {
        db_run(db, "UPDATE boards SET total = ?, record = ? WHERE id = ?",
               DB_ARGS(db_int(board->total), db_int(board->record), db_int(board->id)));
    }
    return true;
}

void batch_save_boards(WriteBatch *batch) {
    g_hash_table_foreach_remove(batch->boards, save_board, batch->db);
}

static void add_entry(NewRun *new_run, int kind, BoardState *board, BoardBest *own) {
    Db *db = new_run->batch->db;
    StoreSubmission *submission = new_run->submission;
    if (!new_run->rank_key.run) {
        new_run->rank_key.run = runs_insert(db, submission, new_run->player);
        new_run->batch->runs_stored++;
    }
    DbValue id = db_int(board->id);
    int64_t sort = (int64_t)new_run->rank_key.order;
    bool is_record = board->total == 0 || sort < board->record;
    /* Leading an event is not listed among the records: the open board has those. */
    db_run(db,
           "INSERT INTO entries (player, board, sort, run, tag, hidden, record) "
           "VALUES (?, ?, ?, ?, ?, 0, ?)",
           DB_ARGS(db_int(new_run->player), id, db_int(sort), db_int(new_run->rank_key.run),
                   db_int(runs_tag(&submission->id)), db_int(is_record && kind != STORE_EVENT)));
    board->is_unsaved |= is_record || !own->best.run;
    board->total += !own->best.run;
    board->record = is_record ? sort : board->record;
    if (board->played_at < submission->now) {
        board->played_at = submission->now;
        db_run(db, "UPDATE boards SET played_at = ? WHERE id = ?",
               DB_ARGS(db_int(submission->now), id));
    }
    RankChange change = {board->id, own->best, new_run->rank_key};
    g_array_append_val(new_run->batch->changes, change);
    own->best = new_run->rank_key;
}

static StoreStatus submit_to_board(NewRun *new_run, int kind, StoreBoardResult *result,
                                   BoardBest *own) {
    Db *db = new_run->batch->db;
    const StoreSubmission *submission = new_run->submission;
    BoardState *board = read_board(new_run->batch, result->board);
    if (!board->id) {
        if (kind == STORE_OPEN && !submission->may_start_board) {
            return STORE_NEW_BOARD;
        }
        board->played_at = submission->now;
        board->id = db_insert(
            db, "INSERT INTO boards (name, course, mode, played_at) VALUES (?, ?, ?, ?)",
            DB_ARGS(db_text(result->board), db_text(new_run->course),
                    db_int(submission->run->content.course.mode), db_int(submission->now)));
        result->started_board = true;
        if (kind == STORE_DAILY) {
            events_begin_daily(db, result->board, new_run->course);
        }
    }
    own->board = board->id;
    own->best = boards_best(db, own->board, new_run->player);
    if (has_entry(new_run, own->board)) {
        return STORE_DUPLICATE;
    }
    if (own->best.run && own->best.order <= new_run->rank_key.order) {
        return STORE_NOT_BEST;
    }
    add_entry(new_run, kind, board, own);
    return STORE_STORED;
}

/* The one place that decides whether a run counts for an event. `first_stored_at` is of an upload
 * that the store had already, which shows that it was played before; otherwise it is `now`. */
static bool event_takes(const DbQuery *event, const StoreSubmission *submission,
                        int64_t first_stored_at) {
    int64_t opens_at = query_int(event, 2);
    int64_t closes_at = query_int(event, 3);
    bool live_only = query_int(event, 4);
    return MIN(first_stored_at, submission->now) >= opens_at && submission->now < closes_at &&
           (submission->live || !live_only);
}

static void submit_to_events(NewRun *new_run, BoardBest *told_best) {
    Db *db = new_run->batch->db;
    StoreSubmission *submission = new_run->submission;
    int64_t first_stored_at = new_run->was_stored && !submission->live
                                  ? db_run(db, "SELECT stored_at FROM runs WHERE id = ?",
                                           DB_ARGS(db_int(new_run->rank_key.run)))
                                  : submission->now;
    events_begin_week(db, submission->run->course, submission->now);
    AUTO_CLEAR(DbQuery) query =
        db_query(db,
                 "SELECT board, kind, opens_at, closes_at, live_only FROM event_courses "
                 "JOIN events ON id = event WHERE course = ? AND NOT frozen ORDER BY event",
                 DB_ARGS(db_text(new_run->course)));
    while (query_next(&query)) {
        int64_t kind = query_int(&query, 1);
        /* A daily's runs name its board, as they count by when they began. */
        if (kind == EVENT_KIND_DAILY || !event_takes(&query, submission, first_stored_at)) {
            continue;
        }
        StoreBoardResult result = {0};
        BoardBest best = {0};
        g_strlcpy(result.board, query_text(&query, 0), COURSE_NAME_SIZE);
        result.status = submit_to_board(new_run, STORE_EVENT, &result, &best);
        if (kind == EVENT_KIND_SINGLE) {
            submission->results[STORE_EVENT] = result;
            *told_best = best;
        }
    }
}

void batch_submit(WriteBatch *batch, StoreSubmission *submission, BoardBest bests[STORE_BOARDS]) {
    Db *db = batch->db;
    const RunContent *content = &submission->run->content;
    submission->id = store_run_id(&submission->key, submission->run);
    const char *open_board = submission->results[STORE_OPEN].board;
    NewRun new_run = {.batch = batch,
                      .submission = submission,
                      .course = open_board[0] ? open_board : submission->run->course->id,
                      .player = players_find_or_add(db, submission),
                      .rank_key.order = result_order(&content->claim, content->course.mode)};
    RunKey known = runs_find_on(db, submission->run, new_run.player, new_run.course,
                                new_run.rank_key.order, &submission->id);
    new_run.rank_key.run = known.number;
    new_run.was_stored = known.number != 0;
    bool banned = players_is_banned(db, new_run.player);
    if (submission->draft) {
        db_run(db, "DELETE FROM drafts WHERE number = ? AND player = ?",
               DB_ARGS(db_int((int64_t)submission->draft), db_int(new_run.player)));
    }
    submission->status = STORE_NEW_BOARD;
    for (int i = 0; i < STORE_EVENT; i++) {
        StoreBoardResult *result = &submission->results[i];
        if (!result->board[0]) {
            continue;
        }
        result->status = !new_run.player ? STORE_ERASED
                         : banned        ? STORE_BANNED
                         : known.removed ? STORE_REMOVED
                                         : submit_to_board(&new_run, i, result, &bests[i]);
        submission->status = MIN(submission->status, result->status);
    }
    if (submission->for_events && new_run.player && !banned && !known.removed) {
        submit_to_events(&new_run, &bests[STORE_EVENT]);
    }
    /* The upload of a live run can overtake its stream's end. */
    if (known.number && submission->live) {
        db_run(db, "UPDATE runs SET live = 1, lag_ms = ? WHERE id = ? AND NOT live",
               DB_ARGS(db_int(submission->lag_ms), db_int(known.number)));
    }
}

void batch_save_draft(WriteBatch *batch, StoreSubmission *draft) {
    int64_t id = players_find_or_add(batch->db, draft);
    if (!id) {
        draft->status = STORE_ERASED;
        return;
    }
    db_run(batch->db,
           "INSERT INTO drafts (number, player, board, lag_ms, saved_at, content) "
           "VALUES (?1, ?2, ?3, ?4, ?5, ?6) "
           "ON CONFLICT DO UPDATE SET lag_ms = ?4, saved_at = ?5, content = ?6",
           DB_ARGS(db_int((int64_t)draft->draft), db_int(id),
                   db_text(draft->results[STORE_DAILY].board), db_int(draft->lag_ms),
                   db_int(draft->now), db_bytes(draft->run->bytes)));
    draft->status = STORE_STORED;
}

static void recover_draft(WriteBatch *batch, const DbQuery *query) {
    AUTO(Blob) content = query_bytes(query, 4);
    AUTO(Run) run = content ? run_new(content, NULL, NULL) : NULL;
    if (!run) {
        g_warning("a saved live run cannot be read, and is dropped");
        return;
    }
    StoreSubmission submission = {.run = run,
                                  .live = true,
                                  .for_events = true,
                                  .lag_ms = (uint32_t)query_int(query, 2),
                                  .now = query_int(query, 3)};
    query_copy(query, 0, &submission.key, sizeof submission.key);
    AUTO(Blob) fingerprint = fingerprints_take(run, &submission.key);
    submission.fingerprint = fingerprint;
    g_strlcpy(submission.results[STORE_DAILY].board, query_text(query, 1), COURSE_NAME_SIZE);
    BoardBest bests[STORE_BOARDS] = {0};
    batch_submit(batch, &submission, bests);
}

void batch_recover_drafts(WriteBatch *batch) {
    AUTO_CLEAR(DbQuery) query = db_query(batch->db,
                                         "SELECT key, board, lag_ms, saved_at, content FROM drafts "
                                         "JOIN players ON players.id = player ORDER BY saved_at",
                                         NULL);
    while (query_next(&query)) {
        recover_draft(batch, &query);
    }
    batch_save_boards(batch);
    db_run(batch->db, "DELETE FROM drafts", NULL);
}
