#include "core/queries/downloads.h"

#include "base/macros.h"

enum {
    MAX_WAITING = 32,
    MAX_FIELD = 64, /* each is a page of its own */
    MAX_OWN = 200,  /* each is ranked on a board of its own */
    BATCH_BYTES = 8 * 1024
};

typedef struct {
    BoardRow row;
    Blob *content;
} FoundGhost;

/* Chooses the ghosts that a request means, and reads them a batch at a time on a store's thread. */
typedef struct {
    BoardQuestion question;
    GhostChoice choice;
    uint32_t limit; /* 0 to ask for `run` alone */
    RunId run;

    GArray *rows; /* the BoardRows chosen by the first read */
    size_t rows_read;
    GQueue batch; /* FoundGhosts */
    size_t batch_bytes;
    Error *error;
} GhostSearch;

typedef struct {
    Downloads *owner; /* NULL once only the store has it */
    uint32_t request;
    bool cancelled;
    bool reading; /* a store's thread has `search` */
    size_t reserved_bytes;
    bool is_level;
    Blob *level; /* NULL once it has been started */
    GhostSearch search;
} DownloadJob;

static void choose(GhostSearch *search, const StoreRow *row) {
    BoardRow chosen = lookup_row(&search->question, row);
    g_array_append_val(search->rows, chosen);
}

static bool choose_own(GhostSearch *search, StoreReader *reader) {
    g_autoptr(GArray) rows =
        store_bests(reader, &search->question.key, 0, MIN(search->limit, MAX_OWN), &search->error);
    for (guint i = 0; rows && i < rows->len; i++) {
        choose(search, &g_array_index(rows, StoreRow, i));
    }
    return rows != NULL;
}

static bool choose_run(GhostSearch *search, StoreReader *reader) {
    g_autoptr(GArray) rows = store_run_rows(reader, &search->run, &search->error);
    if (rows && rows->len > 0) {
        choose(search, &g_array_index(rows, StoreRow, 0));
    }
    return rows != NULL;
}

static bool choose_range(GhostSearch *search, StoreReader *reader, const char *board,
                         uint32_t offset, uint32_t count) {
    AUTO_CLEAR(StorePage) page = {0};
    StorePageQuery query = {.board = board, .offset = offset, .limit = count};
    if (!store_page(reader, &query, &page, &search->error)) {
        return false;
    }
    for (guint i = 0; i < page.rows->len; i++) {
        choose(search, &g_array_index(page.rows, StoreRow, i));
    }
    return true;
}

static bool choose_rivals(GhostSearch *search, StoreReader *reader, const char *board) {
    AUTO_CLEAR(StorePage) top = {0};
    StorePageQuery query = {.board = board, .limit = 1, .key = &search->question.key};
    if (!store_page(reader, &query, &top, &search->error)) {
        return false;
    }
    if (top.own.rank > 0) {
        choose(search, &top.own);
    }
    uint32_t above = top.own.rank > 0 ? top.own.rank - 1 : top.total;
    if (above == 0 || top.rows->len == 0 || search->rows->len == search->limit) {
        return true;
    }
    choose(search, &g_array_index(top.rows, StoreRow, 0));
    uint32_t count = MIN(above - 1, search->limit - search->rows->len);
    return count == 0 || choose_range(search, reader, board, above - count, count);
}

/* Of the field's ghost number `index`. Half go above a ranked player and half below, ever further
 * apart. Anybody else's pace is unknown, so theirs are spread evenly. */
static uint32_t field_offset(const StorePage *board, uint32_t index, uint32_t count) {
    double along = (index + 0.5) / count;
    if (board->own.rank == 0) {
        return (uint32_t)(along * board->total);
    }
    double own = board->own.rank - 1;
    double away = 2 * along - 1;
    return (uint32_t)(own + away * away * (away < 0 ? -own : board->total - own));
}

static bool choose_field(GhostSearch *search, StoreReader *reader, const char *board) {
    AUTO_CLEAR(StorePage) page = {0};
    StorePageQuery query = {.board = board, .key = &search->question.key};
    bool ok = store_page(reader, &query, &page, &search->error);
    uint32_t count = MIN(MIN(search->limit, MAX_FIELD), page.total);
    for (uint32_t i = 0, least = 0; i < count && ok; i++) {
        uint32_t offset = CLAMP(field_offset(&page, i, count), least, page.total - (count - i));
        ok = choose_range(search, reader, board, offset, 1);
        least = offset + 1;
    }
    return ok;
}

static bool choose_from_board(GhostSearch *search, StoreReader *reader) {
    StoreBoard board;
    if (!store_find_board(reader, search->question.text, search->question.today, &board,
                          &search->error)) {
        return false;
    }
    if (search->choice == GHOSTS_FIELD) {
        return choose_field(search, reader, board.name);
    }
    return search->choice == GHOSTS_RIVALS
               ? choose_rivals(search, reader, board.name)
               : choose_range(search, reader, board.name, 0, search->limit);
}

/* A run that has been removed meanwhile is left out. */
static bool read_next(GhostSearch *search, StoreReader *reader) {
    const BoardRow *row = &g_array_index(search->rows, BoardRow, search->rows_read++);
    AUTO(Run) run = store_ghost(reader, &row->run, &search->error);
    if (!run) {
        if (search->limit > 0 && search->error->code == ERROR_NOT_FOUND) {
            error_clear(&search->error);
        }
        return !search->error;
    }
    FoundGhost *ghost = g_new(FoundGhost, 1);
    *ghost = (FoundGhost){*row, blob_ref(run->bytes)};
    g_queue_push_tail(&search->batch, ghost);
    search->batch_bytes += run->bytes->size;
    return true;
}

static bool is_all_read(const GhostSearch *search) {
    return search->rows && search->rows_read == search->rows->len;
}

static void read_batch(StoreReader *reader, void *job) {
    GhostSearch *search = &((DownloadJob *)job)->search;
    bool ok = true;
    if (!search->rows) {
        search->rows = g_array_new(FALSE, FALSE, sizeof(BoardRow));
        ok = search->limit == 0             ? choose_run(search, reader)
             : search->choice == GHOSTS_OWN ? choose_own(search, reader)
                                            : choose_from_board(search, reader);
    }
    search->batch_bytes = 0;
    while (ok && !is_all_read(search) && search->batch_bytes < BATCH_BYTES) {
        ok = read_next(search, reader);
    }
    store_reader_check(reader, &search->error);
}

static void free_ghost(void *ghost) {
    blob_unref(((FoundGhost *)ghost)->content);
    g_free(ghost);
}

static void job_free(DownloadJob *job) {
    blob_unref(job->level);
    RELEASE(job->search.rows, g_array_unref);
    g_queue_clear_full(&job->search.batch, free_ghost);
    error_clear(&job->search.error);
    g_free(job);
}

static void finish_first(Downloads *downloads) {
    DownloadJob *job = g_queue_pop_head(&downloads->waiting);
    account_release(&downloads->peer->account, job->reserved_bytes);
    job->owner = NULL;
    if (!job->reading) {
        job_free(job);
    }
    if (downloads->waiting.length == 0) {
        g_queue_unlink(downloads->turns, &downloads->turn);
    }
}

/* For the job that is being served. */
static void fail(DownloadJob *job, Failure failure) {
    peer_fail(job->owner->peer, job->request, failure);
    finish_first(job->owner);
}

static void on_batch(void *data) {
    DownloadJob *job = data;
    if (!job->owner) {
        job_free(job);
        return;
    }
    Account *account = &job->owner->peer->account;
    const GhostSearch *search = &job->search;
    job->reading = false;
    account_release(account, job->reserved_bytes);
    job->reserved_bytes = 0;
    size_t bytes = search->batch_bytes + search->rows->len * sizeof(BoardRow);
    account_charge(account, LIMIT_DOWNLOADS, (uint32_t)(search->batch_bytes / 1024));
    Why why;
    if (search->error) {
        fail(job, failure_of_read(job->owner->sources->store, search->error));
    } else if (!account_reserve(account, bytes, &why)) {
        fail(job, (Failure){true, why});
    } else {
        job->reserved_bytes = bytes;
    }
}

static void start_batch(Downloads *downloads, DownloadJob *job) {
    Why why;
    if (!account_spend(&downloads->peer->account, LIMIT_DOWNLOADS, 1, &why)) {
        fail(job, (Failure){true, why});
    } else if (store_read(downloads->sources->store, read_batch, on_batch, job)) {
        job->reading = true;
    } else {
        fail(job, failure_busy());
    }
}

/* Does the next thing for the first request, once the blob before has gone. */
static void advance(Downloads *downloads, DownloadJob *job) {
    Peer *peer = downloads->peer;
    bool wanted = !job->cancelled;
    if (wanted && job->level) {
        AUTO(Blob) level = TAKE(job->level);
        BlobHead head = blob_sender_start(&downloads->sender, level);
        peer_send(peer, &(Message){MSG_LEVEL, job->request, .blob = head});
    } else if (wanted && job->search.batch.length > 0) {
        FoundGhost *ghost = g_queue_pop_head(&job->search.batch);
        GhostHead head = {ghost->row, blob_sender_start(&downloads->sender, ghost->content)};
        peer_send(peer, &(Message){MSG_GHOST, job->request, .ghost = head});
        monitor_add(peer->list->monitor, METRIC_GHOSTS, 1);
        free_ghost(ghost);
    } else if (!wanted || job->is_level || is_all_read(&job->search)) {
        peer_send(peer, &(Message){.type = MSG_DONE, .request = job->request});
        finish_first(downloads);
    } else {
        start_batch(downloads, job);
    }
}

static void serve(Downloads *downloads) {
    DownloadJob *job;
    while ((job = g_queue_peek_head(&downloads->waiting)) && !job->reading &&
           peer_backlog(downloads->peer) < PROTO_BULK_BACKLOG) {
        Piece piece;
        if (blob_sender_next(&downloads->sender, &piece)) {
            peer_send(downloads->peer, &(Message){.type = MSG_PIECE, .piece = piece});
        } else {
            advance(downloads, job);
        }
    }
}

void downloads_send(GQueue *turns) {
    for (GList *link = turns->head, *next; link; link = next) {
        next = link->next;
        serve(link->data);
    }
}

void downloads_ask(Downloads *downloads, const Message *message) {
    if (downloads->waiting.length == MAX_WAITING) {
        peer_fail(downloads->peer, message->request, failure_busy());
        return;
    }
    DownloadJob job = {downloads, .request = message->request};
    if (message->type == MSG_ASK_LEVEL) {
        job.is_level = true;
        const CatalogLevel *level = catalog_find_text(downloads->sources->catalog, message->course);
        job.level = level && !level->is_secret ? blob_ref(level->download) : NULL;
    } else if (message->type == MSG_ASK_RUN) {
        job.search.question = lookup_question(downloads->peer, "");
        job.search.run = message->run;
    } else {
        job.search.question = lookup_question(downloads->peer, message->ask_ghosts.board);
        job.search.choice = message->ask_ghosts.choice;
        job.search.limit = MIN(message->ask_ghosts.limit, PROTO_MAX_GHOSTS);
        job.cancelled = job.search.limit == 0;
    }
    if (job.is_level && !job.level) {
        Why why = message_why("not_found", "this server does not have that level");
        peer_fail(downloads->peer, message->request, (Failure){.why = why});
        return;
    }
    if (downloads->waiting.length == 0) {
        downloads->turn.data = downloads;
        g_queue_push_tail_link(downloads->turns, &downloads->turn);
    }
    g_queue_push_tail(&downloads->waiting, g_memdup2(&job, sizeof job));
}

void downloads_cancel(Downloads *downloads, uint32_t request) {
    for (GList *link = downloads->waiting.head; link; link = link->next) {
        DownloadJob *job = link->data;
        job->cancelled |= job->request == request;
    }
}

void downloads_clear(Downloads *downloads) {
    blob_sender_clear(&downloads->sender);
    while (downloads->waiting.length > 0) {
        finish_first(downloads);
    }
}
