#include "base/macros.h"
#include "core/ghosts.h"
#include "core/peer.h"

enum {
    MAX_WAITING = 32
};

typedef struct {
    Ticket ticket;
    bool cancelled;
    bool reading; /* a store's thread has `search` */
    size_t held_bytes;
    bool is_level;
    Blob *level; /* borrowed from the catalog; NULL once it has been started */
    GhostSearch search;
} Download;

static void download_free(Download *download) {
    ghosts_clear(&download->search);
    g_free(download);
}

static void finish_first(Peer *peer) {
    Downloads *downloads = &peer->downloads;
    Download *download = g_queue_pop_head(&downloads->waiting);
    account_release(&peer->account, download->held_bytes);
    if (!download->reading) {
        download_free(download);
    }
    if (downloads->waiting.length == 0) {
        g_queue_unlink(&peer->core->downloading, &downloads->turn);
    }
}

static void fail_first(Peer *peer, Failure failure) {
    const Download *download = g_queue_peek_head(&peer->downloads.waiting);
    peer_fail(peer, download->ticket.request, failure);
    finish_first(peer);
}

static void read_batch(StoreReader *reader, void *data) {
    ghosts_read(&((Download *)data)->search, reader);
}

static void on_batch(void *data) {
    Download *download = data;
    Peer *peer = download->ticket.core->slots[peer_slot(download->ticket.peer)];
    if (!peer || peer->id != download->ticket.peer) {
        download_free(download);
        return;
    }
    download->reading = false;
    const GhostSearch *search = &download->search;
    account_release(&peer->account, download->held_bytes);
    download->held_bytes = 0;
    size_t bytes = search->batch_bytes + search->rows->len * sizeof(BoardRow);
    account_charge(&peer->account, LIMIT_DOWNLOADS, (uint32_t)(search->batch_bytes / 1024));
    Why why;
    if (search->error) {
        fail_first(peer, failure_of(search->error));
    } else if (!account_hold(&peer->account, bytes, &why)) {
        fail_first(peer, (Failure){true, why});
    } else {
        download->held_bytes = bytes;
    }
}

static void start_batch(Peer *peer, Download *download) {
    Why why;
    if (!account_spend(&peer->account, LIMIT_DOWNLOADS, 1, &why)) {
        fail_first(peer, (Failure){true, why});
    } else if (store_read(peer->core->config.store, read_batch, on_batch, download)) {
        download->reading = true;
    } else {
        fail_first(peer, failure_busy());
    }
}

static void start_ghost(Peer *peer, Download *download) {
    Ghost *ghost = g_queue_pop_head(&download->search.batch);
    GhostHead head = {ghost->row, blob_sender_start(&peer->downloads.sender, ghost->content)};
    peer_send(peer,
              &(Message){.type = MSG_GHOST, .request = download->ticket.request, .ghost = head});
    monitor_add(peer->core->config.monitor, METRIC_GHOSTS, 1);
    ghost_free(ghost);
}

static void start_level(Peer *peer, Download *download) {
    BlobHead head = blob_sender_start(&peer->downloads.sender, TAKE(download->level));
    peer_send(peer,
              &(Message){.type = MSG_LEVEL, .request = download->ticket.request, .blob = head});
}

/* Does the next thing for the first request, once the blob before has gone. */
static void advance(Peer *peer, Download *download) {
    uint32_t request = download->ticket.request;
    bool wanted = !download->cancelled;
    if (wanted && download->level) {
        start_level(peer, download);
    } else if (wanted && download->search.batch.length > 0) {
        start_ghost(peer, download);
    } else if (!wanted || download->is_level || ghosts_are_all_read(&download->search)) {
        peer_send(peer, &(Message){.type = MSG_DONE, .request = request});
        finish_first(peer);
    } else {
        start_batch(peer, download);
    }
}

static void serve(Peer *peer) {
    Download *download;
    while ((download = g_queue_peek_head(&peer->downloads.waiting)) && !download->reading &&
           peer_backlog(peer) < PROTO_BULK_BACKLOG) {
        Piece piece;
        if (blob_sender_next(&peer->downloads.sender, &piece)) {
            peer_send(peer, &(Message){.type = MSG_PIECE, .piece = piece});
        } else {
            advance(peer, download);
        }
    }
}

void downloads_send(Core *core) {
    for (GList *link = core->downloading.head, *next; link; link = next) {
        next = link->next;
        serve(link->data);
    }
}

static Download describe(const Peer *peer, const Message *message) {
    Download download = {.ticket = peer_ticket(peer, message->request)};
    if (message->type == MSG_ASK_LEVEL) {
        download.is_level = true;
        const CatalogLevel *level = catalog_find_text(peer->core->config.catalog, message->course);
        download.level = level ? level->record : NULL;
    } else if (message->type == MSG_ASK_RUN) {
        download.search.question = lookup_question(peer, "");
        download.search.run = message->run;
    } else {
        download.search.question = lookup_question(peer, message->ask_ghosts.board);
        download.search.choice = message->ask_ghosts.choice;
        download.search.limit = MIN(message->ask_ghosts.limit, PROTO_MAX_GHOSTS);
        download.cancelled = download.search.limit == 0;
    }
    return download;
}

void downloads_ask(Peer *peer, const Message *message) {
    Downloads *downloads = &peer->downloads;
    Download download = describe(peer, message);
    if (download.is_level && !download.level) {
        Why why = message_why("not_found", "this server does not have that level");
        peer_fail(peer, message->request, (Failure){.why = why});
        return;
    }
    if (downloads->waiting.length == MAX_WAITING) {
        peer_fail(peer, message->request, failure_busy());
        return;
    }
    if (downloads->waiting.length == 0) {
        downloads->turn.data = peer;
        g_queue_push_tail_link(&peer->core->downloading, &downloads->turn);
    }
    g_queue_push_tail(&downloads->waiting, g_memdup2(&download, sizeof download));
}

void downloads_cancel(Peer *peer, const Message *message) {
    for (GList *link = peer->downloads.waiting.head; link; link = link->next) {
        Download *download = link->data;
        download->cancelled |= download->ticket.request == message->request;
    }
}

void downloads_clear(Peer *peer) {
    blob_sender_clear(&peer->downloads.sender);
    while (peer->downloads.waiting.length > 0) {
        finish_first(peer);
    }
}
