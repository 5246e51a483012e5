#include "core/queries/downloads.h"

#include "base/macros.h"
#include "core/queries/ghost_search.h"

enum {
    MAX_WAITING = 32
};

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

static void job_free(DownloadJob *job) {
    blob_unref(job->level);
    ghost_search_clear(&job->search);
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

static void read_batch(StoreReader *reader, void *job) {
    ghost_search_read_batch(&((DownloadJob *)job)->search, reader);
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
        found_ghost_free(ghost);
    } else if (!wanted || job->is_level || ghost_search_is_done(&job->search)) {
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
        job.search = ghost_search_for_run(downloads->peer, &message->run);
    } else {
        job.search = ghost_search_for_board(downloads->peer, &message->ask_ghosts);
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
