#include "core/players/page_job.h"

enum {
    MAX_PAGES_PENDING = 8 /* of one peer */
};

static void read_page(StoreReader *reader, void *data) {
    PageJob *job = data;
    job->kind->read(job, reader);
    store_reader_check(reader, &job->error);
}

static void on_read(void *data) {
    AUTO_FREE PageJob *job = data;
    AUTO(Peer) peer = job->peer;
    peer->pages_pending--;
    if (job->error) {
        peer_fail(peer, job->request, failure_of_read(job->store, job->error));
    } else {
        job->kind->send(job);
    }
    job->kind->clear(job);
    error_clear(&job->error);
}

void page_job_start(const PageKind *kind, Store *store, Peer *peer, const Message *message) {
    const AskBoard *ask = &message->ask_board;
    PageJob *job = g_malloc0(kind->job_size);
    *job = (PageJob){kind,
                     store,
                     peer,
                     message->request,
                     .player = peer->player,
                     .query = {.offset = ask->offset,
                               .limit = MIN(ask->limit, PROTO_MAX_ROWS),
                               .key = &job->player,
                               .around = ask->around_me},
                     .asked_at = peer->list->now};
    MESSAGE_SET_TEXT(job->name, ask->board);
    if (peer->pages_pending < MAX_PAGES_PENDING && !peer_is_behind(peer) &&
        store_read(store, read_page, on_read, job)) {
        peer_ref(peer)->pages_pending++;
        return;
    }
    g_free(job);
    peer_fail(peer, message->request, failure_busy());
}
