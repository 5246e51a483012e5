#include "core/players/progress_sync.h"

typedef struct {
    Peer *peer;
    uint32_t request;
    StoreProgress progress;
} ProgressJob;

static void on_merged(void *data) {
    AUTO_FREE ProgressJob *job = data;
    AUTO(Peer) peer = job->peer;
    peer->is_syncing = false;
    peer->look = job->progress.merged.look;
    if (job->progress.failed) {
        peer_fail(peer, job->request, failure_busy());
    } else {
        peer_send(peer, &(Message){MSG_PROGRESS, job->request, .progress = job->progress.merged});
    }
}

void progress_sync(Store *store, Peer *peer, const Message *message) {
    const PlayerProgress *told = &message->progress;
    ProgressJob *job = g_new(ProgressJob, 1);
    *job = (ProgressJob){
        peer, message->request,
        .progress = {peer->player, .merged = {.look = told->look, .sets_look = told->sets_look}}};
    /* A device whose clock is ahead must not fill in days that have yet to be played. */
    day_set_merge(&job->progress.merged.days, &told->days, clock_day(peer->list->now));
    if (!peer->is_syncing && store_merge_progress(store, &job->progress, on_merged, job)) {
        peer_ref(peer)->is_syncing = true;
        return;
    }
    g_free(job);
    peer_fail(peer, message->request, failure_busy());
}
