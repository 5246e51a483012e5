/* Decides which runs are kept, and enters them on their boards. */
#include "base/macros.h"
#include "store/sync/start_cache.h"
#include "store/tables/boards.h"
#include "store/tables/events.h"
#include "store/tables/players.h"
#include "store/tables/runs.h"
#include "store/write/batch.h"

typedef struct {
    WriteBatch *batch;
    StoreSubmission *submission;
    const char *course;
    int64_t player;
    RankKey rank_key; /* its run is 0 until it is stored */
    bool was_stored;  /* before this submission, and then when */
    int64_t stored_at;
} NewRun;

static bool has_entry(Db *db, int64_t player, int64_t board, RankKey key) {
    return db_run(
        db, "SELECT 1 FROM entries WHERE player = ? AND board = ? AND sort = ? AND run = ?",
        DB_ARGS(db_int(player), db_int(board), db_int((int64_t)key.order), db_int(key.run)));
}

/* A row of boards, which a stretch of submissions reads and writes once. */
typedef struct {
    int64_t id; /* 0 if there is no such board */
    int64_t total, record, played_at;
    bool is_unsaved; /* its total or its record */
} BoardState;

static BoardState find_board(Db *db, const char *name) {
    AUTO_CLEAR(DbQuery) query =
        db_query(db, "SELECT id, total, record, played_at FROM boards WHERE name = ?",
                 DB_ARGS(db_text(name)));
    if (!query_next(&query)) {
        return (BoardState){0};
    }
    return (BoardState){query_int(&query, 0), query_int(&query, 1), query_int(&query, 2),
                        .played_at = query_int(&query, 3)};
}

static BoardState *read_board(WriteBatch *batch, const char *name) {
    BoardState *board = g_hash_table_lookup(batch->boards, name);
    if (!board) {
        board = g_new(BoardState, 1);
        *board = find_board(batch->db, name);
        g_hash_table_insert(batch->boards, g_strdup(name), board);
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
    db_forget(batch->db);
}

static void add_entry(NewRun *new_run, int kind, BoardState *board, BoardBest *own) {
    Db *db = new_run->batch->db;
    StoreSubmission *submission = new_run->submission;
    if (!new_run->rank_key.run) {
        new_run->rank_key.run = runs_insert(db, submission, new_run->player);
        new_run->batch->runs_stored++;
        changes_add_fingerprint(new_run->batch->changes, submission->fingerprint);
    } else if (new_run->was_stored) {
        start_cache_mark_player(db, new_run->player);
    }
    DbValue id = db_int(board->id);
    int64_t sort = (int64_t)new_run->rank_key.order;
    bool is_record = board->total == 0 || sort < board->record;
    /* Leading an event is not listed among the records: the open board has those. */
    db_run(db,
           "INSERT INTO entries (player, board, sort, run, tag, hidden, record) "
           "VALUES (?, ?, ?, ?, ?, FALSE, ?)",
           DB_ARGS(db_int(new_run->player), id, db_int(sort), db_int(new_run->rank_key.run),
                   db_int(runs_tag(&submission->id)), db_bool(is_record && kind != STORE_EVENT)));
    board->is_unsaved |= is_record || !own->best.run;
    board->total += !own->best.run;
    board->record = is_record ? sort : board->record;
    if (board->played_at < submission->now) {
        board->played_at = submission->now;
        db_run(db, "UPDATE boards SET played_at = ? WHERE id = ?",
               DB_ARGS(db_int(submission->now), id));
    }
    changes_add_rank(new_run->batch->changes,
                     (RankChange){board->id, own->best, new_run->rank_key});
    own->best = new_run->rank_key;
}

/* A server that was away or is of another release may not know. With one server, only a clock that
 * has been set back can bring a run to a frozen daily, and that day is then to be played again. */
static bool is_daily_closed(Db *db, const char *board, const char *course) {
    if (!db->is_shared) {
        return false;
    }
    AUTO_CLEAR(DbQuery) query =
        db_query_kept(db,
                      "SELECT 1 FROM boards WHERE name = ?1 AND (course != ?2 OR EXISTS (SELECT 1 "
                      "FROM event_courses JOIN events ON events.id = event "
                      "WHERE event_courses.course = ?2 AND board = ?1 AND frozen))",
                      DB_ARGS(db_text(board), db_text(course)));
    return query_next(&query);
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
        board->id = boards_new_id(db);
        db_run(db, "INSERT INTO boards (id, name, course, mode, played_at) VALUES (?, ?, ?, ?, ?)",
               DB_ARGS(db_int(board->id), db_text(result->board), db_text(new_run->course),
                       db_int(submission->run->content.course.mode), db_int(submission->now)));
        result->started_board = true;
        if (kind == STORE_DAILY) {
            events_begin_daily(db, result->board, new_run->course);
            changes_add_news(new_run->batch->changes, &(StoreNews){.kind = STORE_NEWS_EVENTS});
        }
    }
    own->board = board->id;
    own->best = result->started_board ? (RankKey){0} : boards_best(db, own->board, new_run->player);
    if (new_run->was_stored && has_entry(db, new_run->player, own->board, new_run->rank_key)) {
        return STORE_DUPLICATE;
    }
    if (own->best.run && own->best.order <= new_run->rank_key.order) {
        return STORE_NOT_BEST;
    }
    if (kind == STORE_DAILY && is_daily_closed(db, result->board, new_run->course)) {
        return STORE_CLOSED;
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

static DbQuery query_events(Db *db, const char *course) {
    return db_query_kept(db,
                         "SELECT board, kind, opens_at, closes_at, live_only FROM event_courses "
                         "JOIN events ON id = event WHERE course = ? AND NOT frozen ORDER BY event",
                         DB_ARGS(db_text(course)));
}

static void submit_to_events(NewRun *new_run, BoardBest *told_best) {
    Db *db = new_run->batch->db;
    StoreSubmission *submission = new_run->submission;
    int64_t first_stored_at =
        new_run->was_stored && !submission->live ? new_run->stored_at : submission->now;
    events_begin_week(db, submission->run->course, submission->now);
    AUTO_CLEAR(DbQuery) query = query_events(db, new_run->course);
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

static const char *course_of(const StoreSubmission *submission) {
    const char *open_board = submission->results[STORE_OPEN].board;
    return open_board[0] ? open_board : submission->run->course->id;
}

static uint64_t order_of(const StoreSubmission *submission) {
    const RunContent *content = &submission->run->content;
    return result_order(&content->claim, content->course.mode);
}

static void read_for_board(Db *db, const char *name, int64_t player, RankKey known) {
    int64_t board = name[0] ? find_board(db, name).id : 0;
    if (board && player) {
        boards_best(db, board, player);
    }
    if (board && known.run) {
        has_entry(db, player, board, known);
    }
}

void batch_read_for_submission(Db *db, const StoreSubmission *submission) {
    int64_t player = players_find_owner(db, &submission->key);
    RankKey known = {.order = order_of(submission)};
    if (player) {
        players_is_banned(db, player);
        known.run = runs_find_on(db, submission->run, player, course_of(submission), known.order,
                                 &(RunId){0})
                        .number;
    }
    for (int i = 0; i < STORE_EVENT; i++) {
        read_for_board(db, submission->results[i].board, player, known);
    }
    if (submission->results[STORE_DAILY].board[0]) {
        is_daily_closed(db, submission->results[STORE_DAILY].board, course_of(submission));
    }
    AUTO_CLEAR(DbQuery) events = query_events(db, course_of(submission));
    while (query_next(&events)) {
        read_for_board(db, query_text(&events, 0), player, known);
    }
}

void batch_submit(WriteBatch *batch, StoreSubmission *submission, BoardBest bests[STORE_BOARDS]) {
    Db *db = batch->db;
    submission->id = store_run_id(&submission->key, submission->run);
    NewRun new_run = {.batch = batch,
                      .submission = submission,
                      .course = course_of(submission),
                      .player = players_find_or_add(db, submission),
                      .rank_key.order = order_of(submission)};
    RunKey known = runs_find_on(db, submission->run, new_run.player, new_run.course,
                                new_run.rank_key.order, &submission->id);
    new_run.rank_key.run = known.number;
    new_run.was_stored = known.number != 0;
    new_run.stored_at = known.stored_at;
    bool banned = players_is_banned(db, new_run.player);
    if (submission->draft) {
        db_run(db, "DELETE FROM drafts WHERE number = ? AND player = ? AND server = ?",
               DB_ARGS(db_int((int64_t)submission->draft), db_int(new_run.player),
                       db_int(batch->server)));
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
        db_run(db, "UPDATE runs SET live = TRUE, lag_ms = ? WHERE id = ? AND NOT live",
               DB_ARGS(db_int(submission->lag_ms), db_int(known.number)));
    }
}
