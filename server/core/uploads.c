#include "core/trial.h"
#include "core/verdicts.h"

enum {
    STEP_TICKS = 64 * 1024,
    TURN_TICKS = 1024, /* what a turn costs besides its simulation */
    MAX_FILING = 8,    /* so that no peer fills the store's queue */
    PIECE_DEADLINE_MS = 30 * SECOND_MS
};

struct Upload {
    uint32_t request;
    size_t held_bytes;
    int64_t arrived_ms;
    Trial trial;
};

static void upload_free(Peer *peer, Upload *upload) {
    account_release(&peer->account, upload->held_bytes);
    trial_clear(&upload->trial);
    g_free(upload);
}

static void turn_away(Peer *peer, Upload *upload, const Verdict *verdict) {
    verdict_send(peer, MSG_VERDICT, upload->request, verdict, upload->arrived_ms);
    upload_free(peer, upload);
}

static void queue_for_turn(Peer *peer) {
    Uploads *uploads = &peer->uploads;
    if (!uploads->turn.data && uploads->waiting.length > 0 && uploads->filing < MAX_FILING) {
        uploads->turn.data = peer;
        g_queue_push_tail_link(&peer->core->verifying, &uploads->turn);
    }
}

static void leave_queue(Peer *peer) {
    if (peer->uploads.turn.data) {
        g_queue_unlink(&peer->core->verifying, &peer->uploads.turn);
        peer->uploads.turn.data = NULL;
    }
}

static void took_piece(Peer *peer, bool in_order, Blob *whole) {
    Uploads *uploads = &peer->uploads;
    uploads->last_piece_ms = peer->core->now.steady_ms;
    if (!in_order) {
        peer_reject(peer, "a piece of a run that does not fit");
    } else if (whole) {
        Upload *upload = TAKE(uploads->arriving);
        upload->trial.bytes = whole;
        upload->arrived_ms = peer->heard.steady_ms;
        g_queue_push_tail(&uploads->waiting, upload);
        queue_for_turn(peer);
    }
}

void uploads_start(Peer *peer, const Message *message) {
    Uploads *uploads = &peer->uploads;
    const BlobHead *head = &message->blob;
    if (uploads->arriving || uploads->bytes_to_skip > 0 || head->first.size > head->size) {
        took_piece(peer, false, NULL);
        return;
    }
    size_t cost = sizeof(Upload) + head->size;
    Why why;
    if (!account_spend(&peer->account, LIMIT_SUBMISSIONS, 1, &why) ||
        !account_hold(&peer->account, cost, &why)) {
        Verdict verdict = verdict_retry(why);
        verdict_send(peer, MSG_VERDICT, message->request, &verdict, peer->heard.steady_ms);
        uploads->bytes_to_skip = head->size - head->first.size;
        return;
    }
    uploads->arriving = g_new0(Upload, 1);
    uploads->arriving->request = message->request;
    uploads->arriving->held_bytes = cost;
    uploads->arriving->arrived_ms = peer->heard.steady_ms;
    Blob *whole = NULL;
    bool in_order = blob_receiver_start(&uploads->receiver, head, &whole);
    took_piece(peer, in_order, whole);
}

void uploads_add(Peer *peer, const Message *message) {
    Uploads *uploads = &peer->uploads;
    if (uploads->bytes_to_skip > 0 && message->piece.size <= uploads->bytes_to_skip) {
        uploads->bytes_to_skip -= message->piece.size;
        return;
    }
    Blob *whole = NULL;
    bool in_order = blob_receiver_add(&uploads->receiver, message->piece, &whole);
    took_piece(peer, in_order, whole);
}

void uploads_tick(Peer *peer) {
    const Uploads *uploads = &peer->uploads;
    if (uploads->arriving &&
        peer->core->now.steady_ms - uploads->last_piece_ms > PIECE_DEADLINE_MS) {
        peer_dismiss(peer, (Failure){true, message_why("stalled", "an upload stopped half way")});
    }
}

static void on_filed(Peer *peer) {
    peer->uploads.filing--;
    queue_for_turn(peer);
}

static void take_turn(Peer *peer, size_t *ticks) {
    Uploads *uploads = &peer->uploads;
    Upload *upload = g_queue_peek_head(&uploads->waiting);
    Verdict verdict;
    TrialOutcome outcome = trial_advance(&upload->trial, peer, &verdict, ticks);
    if (outcome == TRIAL_FAILED) {
        turn_away(peer, g_queue_pop_head(&uploads->waiting), &verdict);
    } else if (outcome == TRIAL_PASSED) {
        g_queue_pop_head(&uploads->waiting);
        uploads->filing++;
        Entry entry = {.request = upload->request,
                       .arrived_ms = upload->arrived_ms,
                       .run = upload->trial.run,
                       .fingerprint = upload->trial.fingerprint};
        filing_submit(peer, &entry, on_filed);
        upload_free(peer, upload);
    }
}

bool uploads_judge(Core *core) {
    for (size_t ticks = 0; core->verifying.head && ticks < STEP_TICKS; ticks += TURN_TICKS) {
        Peer *peer = g_queue_peek_head(&core->verifying);
        leave_queue(peer);
        take_turn(peer, &ticks);
        queue_for_turn(peer);
    }
    return core->verifying.head != NULL;
}

void uploads_clear(Peer *peer) {
    Uploads *uploads = &peer->uploads;
    leave_queue(peer);
    blob_receiver_clear(&uploads->receiver);
    if (uploads->arriving) {
        g_queue_push_tail(&uploads->waiting, TAKE(uploads->arriving));
    }
    for (Upload *upload; (upload = g_queue_pop_head(&uploads->waiting));) {
        Verdict verdict = verdict_retry(message_why("closing", "the server is closing"));
        turn_away(peer, upload, &verdict);
    }
}
