#include "core/submissions/uploads.h"

#include "base/macros.h"

enum {
    STEP_TICKS = 64 * 1024,
    TURN_TICKS = 1024,  /* what a turn costs besides its simulation */
    SLICE_SPANS = 512,  /* up to 16,384 ticks; a minute of ordinary play takes one slice */
    MAX_WITH_STORE = 8, /* so that no peer fills the store's queue */
    PIECE_DEADLINE_MS = 30 * SECOND_MS
};

struct UploadedRun {
    uint32_t request;
    size_t reserved_bytes;
    int64_t arrived_ms;
    Blob *bytes;
    Run *run; /* from its first turn on, as are the next */
    Judging judging;
    size_t spans_fed;
};

static void free_upload(Peer *peer, UploadedRun *upload) {
    account_release(&peer->account, upload->reserved_bytes);
    judging_clear(&upload->judging);
    RELEASE(upload->run, run_unref);
    blob_unref(upload->bytes);
    g_free(upload);
}

static void turn_away_first(Uploads *uploads, Verdict verdict) {
    UploadedRun *upload = g_queue_pop_head(&uploads->waiting);
    peer_send_verdict(uploads->peer, MSG_VERDICT, upload->request, verdict, upload->arrived_ms);
    free_upload(uploads->peer, upload);
}

static void queue_for_turn(Uploads *uploads) {
    if (!uploads->turn.data && uploads->waiting.length > 0 &&
        uploads->with_store < MAX_WITH_STORE) {
        uploads->turn.data = uploads;
        g_queue_push_tail_link(&uploads->queue->turns, &uploads->turn);
    }
}

static void leave_queue(Uploads *uploads) {
    if (TAKE(uploads->turn.data)) {
        g_queue_unlink(&uploads->queue->turns, &uploads->turn);
    }
}

static void took_piece(Uploads *uploads, bool in_order, Blob *whole) {
    uploads->last_piece_ms = peer_now_ms(uploads->peer);
    if (!in_order) {
        peer_reject(uploads->peer, "a piece of a run that does not fit");
    } else if (whole) {
        UploadedRun *upload = TAKE(uploads->arriving);
        upload->bytes = whole;
        upload->arrived_ms = uploads->peer->heard.steady_ms;
        g_queue_push_tail(&uploads->waiting, upload);
        queue_for_turn(uploads);
    }
}

void uploads_start(Uploads *uploads, const Message *message) {
    Peer *peer = uploads->peer;
    const BlobHead *head = &message->blob;
    if (uploads->arriving || uploads->bytes_to_skip > 0) {
        took_piece(uploads, false, NULL);
        return;
    }
    size_t cost = sizeof(UploadedRun) + head->size;
    Why why;
    if (!account_spend(&peer->account, LIMIT_SUBMISSIONS, 1, &why) ||
        !account_reserve(&peer->account, cost, &why)) {
        peer_send_verdict(peer, MSG_VERDICT, message->request, verdict_retry(why),
                          peer->heard.steady_ms);
        uploads->bytes_to_skip = head->size - head->first.size;
        return;
    }
    uploads->arriving = g_new(UploadedRun, 1);
    *uploads->arriving = (UploadedRun){message->request, cost, .arrived_ms = peer->heard.steady_ms};
    Blob *whole = NULL;
    bool in_order = blob_receiver_start(&uploads->receiver, head, &whole);
    took_piece(uploads, in_order, whole);
}

void uploads_add(Uploads *uploads, Piece piece) {
    if (uploads->bytes_to_skip > 0 && piece.size <= uploads->bytes_to_skip) {
        uploads->bytes_to_skip -= piece.size;
        return;
    }
    Blob *whole = NULL;
    bool in_order = blob_receiver_add(&uploads->receiver, piece, &whole);
    took_piece(uploads, in_order, whole);
}

void uploads_tick(Uploads *uploads) {
    Peer *peer = uploads->peer;
    if (uploads->arriving && peer_now_ms(peer) - uploads->last_piece_ms > PIECE_DEADLINE_MS) {
        peer_dismiss(peer, (Failure){true, message_why("stalled", "an upload stopped half way")});
    }
}

/* Building a level's grid is slow, so a stranger's is never built: the catalog's is used. */
static Run *parse(Blob *bytes, const Catalog *catalog, Why *why) {
    ByteReader head = bytes_reader(bytes->data, bytes->size);
    RunContent content;
    if (content_read_course(&head).mode == MODE_LEVEL &&
        content_read(&content, bytes->data, bytes->size) && rules_find(content.course.rules_id)) {
        const CatalogLevel *level = catalog_match(catalog, &content.course);
        if (!level) {
            *why = message_why("unknown_level", "this server does not rank this map of level:%s",
                               content.course.level_name);
            return NULL;
        }
        content.course = level->course->record;
        return run_new_from_content(level->course, &content, NULL);
    }
    AUTO(Error) error = NULL;
    Run *run = run_new(bytes, NULL, &error);
    if (!run) {
        *why = failure_from_error(error).why;
    }
    return run;
}

static bool start_judging(const Uploads *uploads, UploadedRun *upload, Verdict *verdict) {
    Peer *peer = uploads->peer;
    *verdict = (Verdict){.status = VERDICT_REFUSED};
    const Run *run = upload->run = parse(upload->bytes, uploads->queue->catalog, &verdict->why);
    if (!run || !judge_allows_origin(uploads->queue->judge, peer, run->content.origin, verdict)) {
        return false;
    }
    upload->judging = judging_start_upload(uploads->queue->judge, peer, run);
    verdict->status = VERDICT_RETRY;
    return account_spend(&peer->account, LIMIT_TICKS, run->content.claim.ticks, &verdict->why);
}

/* Adds its work to `*ticks`, in simulated ticks or their like. False if the run has failed. */
static bool judge_slice(const Uploads *uploads, UploadedRun *upload, Verdict *verdict,
                        size_t *ticks) {
    if (!upload->run) {
        *ticks += upload->bytes->size / 8;
        if (!start_judging(uploads, upload, verdict)) {
            return false;
        }
    }
    const RunContent *content = &upload->run->content;
    size_t left = content->inputs.count - upload->spans_fed;
    Inputs slice = {content->inputs.spans + upload->spans_fed, MIN(left, SLICE_SPANS)};
    upload->spans_fed += slice.count;
    *ticks += inputs_ticks(slice);
    return judging_feed(&upload->judging, uploads->peer, slice, verdict) &&
           (slice.count < left ||
            judging_finish(&upload->judging, uploads->peer, &content->claim, verdict));
}

static void on_verdict(void *data) {
    Uploads *uploads = data;
    uploads->with_store--;
    queue_for_turn(uploads);
}

static void take_turn(Uploads *uploads, size_t *ticks) {
    UploadedRun *upload = g_queue_peek_head(&uploads->waiting);
    Verdict verdict;
    if (!judge_slice(uploads, upload, &verdict, ticks)) {
        turn_away_first(uploads, verdict);
    } else if (upload->spans_fed == upload->run->content.inputs.count) {
        g_queue_pop_head(&uploads->waiting);
        uploads->with_store++;
        VerifiedRun run = {uploads->peer, upload->request, upload->arrived_ms, upload->run,
                           .fingerprint = upload->judging.fingerprint};
        submitter_submit(uploads->queue->submitter, &run, on_verdict, uploads);
        free_upload(uploads->peer, upload);
    }
}

bool upload_queue_work(UploadQueue *queue) {
    for (size_t ticks = 0; queue->turns.head && ticks < STEP_TICKS; ticks += TURN_TICKS) {
        Uploads *uploads = g_queue_peek_head(&queue->turns);
        leave_queue(uploads);
        take_turn(uploads, &ticks);
        queue_for_turn(uploads);
    }
    return queue->turns.head != NULL;
}

void uploads_clear(Uploads *uploads) {
    leave_queue(uploads);
    blob_receiver_clear(&uploads->receiver);
    if (uploads->arriving) {
        g_queue_push_tail(&uploads->waiting, TAKE(uploads->arriving));
    }
    while (uploads->waiting.length > 0) {
        turn_away_first(uploads, verdict_retry(message_why("closing", "the server is closing")));
    }
}
