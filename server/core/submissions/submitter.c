#include "core/submissions/submitter.h"

#include "base/macros.h"
#include "store/live_stretches.h"

#include <string.h>

enum {
    MAX_UNSAVED = 8192, /* each is a few KiB, as no `rush` run is long */
    RECEIPT_MS = 3 * PROTO_HOLD_UP_MS
};

/* Who is to hear a finished daily run's verdict, and what that is so far. */
typedef struct {
    Peer *peer;
    uint32_t request;
    bool has_verdict;
    Verdict verdict;
    int64_t until_ms;
} DailyReceipt;

typedef struct {
    Submitter *submitter;
    Peer *peer;
    uint32_t request;
    int64_t arrived_ms;
    void (*done)(void *data);
    void *data;
    uint32_t paid_kib; /* in advance, or a burst of runs would pass before one was counted */
    bool was_told_to_wait;
    void *start_hash;
    int32_t day;
    GList part; /* in the submitter's parts while its data is set */
    StoreSubmission submission;
} SubmitJob;

static SubmitJob *job_new(Submitter *submitter, const VerifiedRun *run) {
    Peer *peer = run->peer;
    SubmitJob *job = g_new(SubmitJob, 1);
    *job = (SubmitJob){submitter, peer_ref(peer), run->request, .arrived_ms = run->arrived_ms};
    peer->runs_with_store++;
    StoreSubmission *submission = &job->submission;
    submission->key = peer->player;
    submission->device = &peer->device;
    g_strlcpy(submission->name, peer->name, sizeof submission->name);
    submission->player_was_stored = peer->is_stored;
    submission->run = run_ref(run->run);
    submission->fingerprint = run_fingerprint_save(run->fingerprint);
    submission->live = run->live;
    submission->for_events = true;
    submission->lag_ms = run->lag_ms;
    submission->now = clock_unix_seconds(peer->list->now);
    return job;
}

static uint32_t kib_of(size_t bytes) {
    return (uint32_t)((bytes + 1023) / 1024);
}

/* Refunds what was paid for and not used. */
static void job_free(void *data) {
    SubmitJob *job = data;
    StoreSubmission *submission = &job->submission;
    Account *account = &job->peer->account;
    account_refund(account, LIMIT_STORED, job->paid_kib - kib_of(submission->stored_bytes));
    if (submission->may_start_board && !submission->results[STORE_OPEN].started_board) {
        account_refund(account, LIMIT_BOARDS, 1);
    }
    if (job->part.data) {
        g_queue_unlink(&job->submitter->parts, &job->part);
    }
    job->peer->runs_with_store--;
    peer_unref(job->peer);
    run_unref(submission->run);
    blob_unref(submission->fingerprint);
    g_free(job);
}

static Verdict verdict_of(const StoreSubmission *submission, const StoreBoardResult *result) {
    const StoreBoardResult *event = &submission->results[STORE_EVENT];
    Verdict verdict = {.result = submission->run->content.claim,
                       .rank = result->rank,
                       .total = result->total,
                       .run = submission->id,
                       .live = submission->live,
                       .event_rank = event->rank,
                       .event_total = event->total};
    MESSAGE_SET_TEXT(verdict.event_board, event->board);
    switch (result->status) {
    case STORE_STORED:
        verdict.status = VERDICT_STORED;
        break;
    case STORE_DUPLICATE:
        verdict.status = VERDICT_DUPLICATE;
        break;
    case STORE_NOT_BEST:
        verdict.status = VERDICT_NOT_BEST;
        break;
    case STORE_RETRY:
        return verdict_retry(message_why("storage", "the server cannot save runs just now"));
    case STORE_NEW_BOARD:
        return verdict_retry(
            message_why("rate_limited", "you have started too many new boards; try again later"));
    case STORE_BANNED:
        return verdict_refusal(failure_banned().why, 0);
    case STORE_ERASED:
        return verdict_refusal(failure_erased().why, 0);
    case STORE_CLOSED:
        return verdict_refusal(
            message_why("wrong_day", "that daily has closed, or is on another tower"), 0);
    case STORE_REMOVED:
        return verdict_refusal(message_why("removed", "a moderator has removed this run"), 0);
    }
    return verdict;
}

static void conclude(SubmitJob *job, Verdict verdict) {
    peer_send_verdict(job->peer, MSG_VERDICT, job->request, verdict, job->arrived_ms);
    if (job->done && peer_is_listening(job->peer)) {
        job->done(job->data);
    }
    job_free(job);
}

static void on_submitted(void *data) {
    SubmitJob *job = data;
    conclude(job, verdict_of(&job->submission, &job->submission.results[STORE_OPEN]));
}

void submitter_submit(Submitter *submitter, const VerifiedRun *run, void (*done)(void *data),
                      void *data) {
    SubmitJob *job = job_new(submitter, run);
    job->done = done;
    job->data = data;
    StoreSubmission *submission = &job->submission;
    g_strlcpy(submission->results[STORE_OPEN].board, run->run->course->id, COURSE_NAME_SIZE);
    uint32_t kib = kib_of(store_most_bytes(submission));
    Why why;
    if (!account_spend(&run->peer->account, LIMIT_STORED, kib, &why)) {
        conclude(job, verdict_retry(why));
        return;
    }
    job->paid_kib = kib;
    submission->may_start_board = account_spend(&run->peer->account, LIMIT_BOARDS, 1, NULL);
    if (!store_submit(submitter->store, submission, on_submitted, job)) {
        conclude(job, verdict_retry(failure_busy().why));
    }
}

bool submitter_admits_daily(const Submitter *submitter, Peer *peer, Why *why) {
    if (!store_health(submitter->store).takes_dailies ||
        submitter->unsaved.length >= MAX_UNSAVED / 2) {
        *why = message_why("storage", "the server has no room to save a daily run just now");
        return false;
    }
    return account_spend(&peer->account, LIMIT_STORED, 0, why);
}

/* A job that only drops a draft, or is only for events, has no daily board and gets no verdict. */
static void send_daily_verdict(const SubmitJob *job, Verdict verdict) {
    DailyReceipt *receipt = g_hash_table_lookup(job->submitter->receipts, job->start_hash);
    if (receipt) {
        receipt->has_verdict = true;
        receipt->verdict = verdict;
        receipt->until_ms =
            verdict.status == VERDICT_RETRY ? INT64_MAX : peer_now_ms(job->peer) + RECEIPT_MS;
        peer_send_verdict(receipt->peer, MSG_DAILY_VERDICT, receipt->request, verdict,
                          job->arrived_ms);
    } else if (job->submission.results[STORE_DAILY].board[0]) {
        peer_send_verdict(job->peer, MSG_DAILY_VERDICT, job->request, verdict, job->arrived_ms);
    }
}

static void refuse_unsaved(void *job) {
    Why why = message_why("storage", "the server could not save this run for the daily");
    send_daily_verdict(job, verdict_refusal(why, 0));
    job_free(job);
}

static void keep_unsaved(SubmitJob *job) {
    if (job->submitter->unsaved.length >= MAX_UNSAVED) {
        refuse_unsaved(job);
        return;
    }
    g_queue_push_tail(&job->submitter->unsaved, job);
    if (!job->was_told_to_wait) {
        job->was_told_to_wait = true;
        Why why = message_why("storage", "the server cannot save this run yet, and keeps trying");
        send_daily_verdict(job, verdict_retry(why));
    }
}

static void on_submitted_daily(void *data) {
    SubmitJob *job = data;
    const StoreSubmission *submission = &job->submission;
    if (submission->status == STORE_RETRY) {
        keep_unsaved(job);
        return;
    }
    send_daily_verdict(job, verdict_of(submission, &submission->results[STORE_DAILY]));
    job_free(job);
}

static void post_daily(SubmitJob *job) {
    if (!store_submit(job->submitter->store, &job->submission, on_submitted_daily, job)) {
        keep_unsaved(job);
    }
}

static SubmitJob *job_new_part(Submitter *submitter, const VerifiedRun *run) {
    SubmitJob *job = job_new(submitter, run);
    if (run->day != NO_DAY) {
        store_daily_board(job->submission.results[STORE_DAILY].board, run->day);
    }
    job->day = run->day;
    job->submission.now = run->at;
    job->submission.draft = run->draft;
    return job;
}

void submitter_submit_part(Submitter *submitter, const VerifiedRun *run) {
    SubmitJob *job = job_new_part(submitter, run);
    /* It cannot be sent again, so it is taken even if it leaves a debt. */
    job->paid_kib = kib_of(store_most_bytes(&job->submission));
    account_charge(&run->peer->account, LIMIT_STORED, job->paid_kib);
    job->part.data = job;
    g_queue_push_tail_link(&submitter->parts, &job->part);
    job->start_hash = run->start_hash;
    if (run->start_hash) {
        DailyReceipt receipt = {peer_ref(run->peer), run->request, .until_ms = INT64_MAX};
        g_hash_table_insert(submitter->receipts, run->start_hash,
                            g_memdup2(&receipt, sizeof receipt));
    }
    post_daily(job);
}

bool submitter_holds_part(const Submitter *submitter, int64_t time, int32_t day) {
    for (const GList *link = submitter->parts.head; link; link = link->next) {
        const SubmitJob *job = link->data;
        if (job->submission.now < time || (job->day != NO_DAY && job->day < day)) {
            return true;
        }
    }
    return false;
}

bool submitter_has_receipt(const Submitter *submitter, const Peer *peer, void *start_hash) {
    const DailyReceipt *receipt = g_hash_table_lookup(submitter->receipts, start_hash);
    return receipt && player_key_equal(&receipt->peer->player, &peer->player);
}

void submitter_redirect(Submitter *submitter, Peer *peer, uint32_t request, void *start_hash) {
    DailyReceipt *receipt = g_hash_table_lookup(submitter->receipts, start_hash);
    peer_unref(receipt->peer);
    receipt->peer = peer_ref(peer);
    receipt->request = request;
    if (receipt->has_verdict) {
        peer_send(peer, &(Message){MSG_DAILY_VERDICT, request, .verdict = receipt->verdict});
    }
}

void submitter_save_draft(Submitter *submitter, const VerifiedRun *run) {
    SubmitJob *job = job_new_part(submitter, run);
    if (!store_save_draft(submitter->store, &job->submission, job_free, job)) {
        job_free(job); /* the next draft, or the run itself, makes up for it */
    }
}

void submitter_drop_draft(Submitter *submitter, const VerifiedRun *run) {
    SubmitJob *job = job_new(submitter, run);
    job->submission.draft = run->draft;
    job->submission.for_events = false;
    post_daily(job);
}

void submitter_share_stretches(Submitter *submitter, const RunFingerprint *fingerprint,
                               size_t first) {
    Blob *saved =
        store_is_shared(submitter->store) ? run_fingerprint_save_from(fingerprint, first) : NULL;
    if (!saved) {
        return;
    }
    if (!submitter->unshared) {
        submitter->unshared = g_ptr_array_new_with_free_func((GDestroyNotify)blob_unref);
    }
    g_ptr_array_add(submitter->unshared, saved);
}

static gboolean is_expired(void *key G_GNUC_UNUSED, void *value, void *data G_GNUC_UNUSED) {
    const DailyReceipt *receipt = value;
    return peer_now_ms(receipt->peer) > receipt->until_ms;
}

void submitter_tick(Submitter *submitter) {
    g_hash_table_foreach_remove(submitter->receipts, is_expired, NULL);
    for (guint left = submitter->unsaved.length; left > 0; left--) {
        post_daily(g_queue_pop_head(&submitter->unsaved));
    }
    g_autoptr(GPtrArray) unshared = TAKE(submitter->unshared);
    if (unshared) {
        store_share_stretches(submitter->store, unshared);
    }
}

static void free_receipt(void *receipt) {
    peer_unref(((DailyReceipt *)receipt)->peer);
    g_free(receipt);
}

Submitter submitter_make(Store *store) {
    return (Submitter){store, .receipts = g_hash_table_new_full(NULL, NULL, NULL, free_receipt)};
}

void submitter_clear(Submitter *submitter) {
    if (submitter->unsaved.length > 0) {
        g_critical("%u daily runs could not be saved", submitter->unsaved.length);
    }
    g_queue_clear_full(&submitter->unsaved, refuse_unsaved);
    g_hash_table_unref(submitter->receipts);
    RELEASE(submitter->unshared, g_ptr_array_unref);
}

void submitter_forget(Submitter *submitter, const PlayerKey *key) {
    for (guint left = submitter->unsaved.length; left > 0; left--) {
        SubmitJob *job = g_queue_pop_head(&submitter->unsaved);
        if (player_key_equal(&job->submission.key, key)) {
            g_hash_table_remove(submitter->receipts, job->start_hash);
            job_free(job);
        } else {
            g_queue_push_tail(&submitter->unsaved, job);
        }
    }
}
