#include "core/verdicts.h"

#include <string.h>

enum {
    MAX_UNSAVED = 8192 /* each is a few KiB, as no `rush` run is long */
};

typedef struct {
    Ticket ticket;
    int64_t arrived_ms;
    void (*done)(Peer *peer);
    Account account; /* pays in advance, or a burst of runs would pass before one was counted */
    uint32_t paid_kib;
    bool was_told_to_wait;
    StoreSubmission submission;
} Filing;

static Filing *filing_new(const Peer *peer, const Entry *entry) {
    Filing *filing = g_new0(Filing, 1);
    filing->ticket = peer_ticket(peer, entry->request);
    filing->arrived_ms = entry->arrived_ms;
    filing->account = account_copy(&peer->account);
    StoreSubmission *submission = &filing->submission;
    memcpy(submission->key, peer->key.bytes, sizeof submission->key);
    g_strlcpy(submission->name, peer->name, sizeof submission->name);
    submission->player_was_stored = peer->login.is_stored;
    submission->run = run_ref(entry->run);
    submission->fingerprint = run_fingerprint_save(entry->fingerprint);
    submission->live = entry->live;
    submission->lag_ms = entry->lag_ms;
    submission->now = clock_unix_seconds(peer->core->now);
    return filing;
}

static uint32_t kib_of(size_t bytes) {
    return (uint32_t)((bytes + 1023) / 1024);
}

static void refund_unused(Filing *filing) {
    const StoreSubmission *submission = &filing->submission;
    account_refund(&filing->account, LIMIT_STORED,
                   filing->paid_kib - kib_of(submission->stored_bytes));
    if (submission->may_start_board && !submission->placings[STORE_OPEN].started_board) {
        account_refund(&filing->account, LIMIT_BOARDS, 1);
    }
}

static void filing_free(void *data) {
    Filing *filing = data;
    refund_unused(filing);
    account_close(&filing->account);
    run_unref(filing->submission.run);
    RELEASE(filing->submission.fingerprint, blob_unref);
    g_free(filing);
}

static Verdict verdict_of(const StoreSubmission *submission, const StorePlacing *placing) {
    Verdict verdict = {.result = submission->run->content.claim,
                       .rank = placing->rank,
                       .total = placing->total,
                       .live = submission->live};
    memcpy(verdict.run.bytes, submission->id, sizeof verdict.run.bytes);
    switch (placing->status) {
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
        return verdict_refusal(login_why_banned(), 0);
    case STORE_ERASED:
        return verdict_refusal(login_why_erased(), 0);
    case STORE_REMOVED:
        return verdict_refusal(message_why("removed", "a moderator has removed this run"), 0);
    }
    return verdict;
}

static void conclude(Filing *filing, const Verdict *verdict) {
    Peer *peer = peer_find(filing->ticket.core, filing->ticket.peer);
    if (peer) {
        verdict_send(peer, MSG_VERDICT, filing->ticket.request, verdict, filing->arrived_ms);
        if (filing->done) {
            filing->done(peer);
        }
    }
    filing_free(filing);
}

static void on_filed(void *data) {
    Filing *filing = data;
    Verdict verdict = verdict_of(&filing->submission, &filing->submission.placings[STORE_OPEN]);
    conclude(filing, &verdict);
}

void filing_submit(Peer *peer, const Entry *entry, void (*done)(Peer *peer)) {
    Filing *filing = filing_new(peer, entry);
    filing->done = done;
    StoreSubmission *submission = &filing->submission;
    g_strlcpy(submission->placings[STORE_OPEN].board, entry->run->course->id, COURSE_NAME_SIZE);
    uint32_t kib = kib_of(store_most_bytes(submission));
    Verdict limited = {.status = VERDICT_RETRY};
    if (!account_spend(&peer->account, LIMIT_STORED, kib, &limited.why)) {
        conclude(filing, &limited);
        return;
    }
    filing->paid_kib = kib;
    submission->may_start_board = account_spend(&peer->account, LIMIT_BOARDS, 1, NULL);
    if (!store_submit(peer->core->config.store, submission, on_filed, filing)) {
        Verdict verdict = verdict_retry(failure_busy().why);
        conclude(filing, &verdict);
    }
}

bool filing_admits_daily(Peer *peer, Why *why) {
    const Core *core = peer->core;
    if (!store_health(core->config.store).takes_dailies ||
        core->unsaved.length >= MAX_UNSAVED / 2) {
        *why = message_why("storage", "the server has no room to save a daily run just now");
        return false;
    }
    return account_spend(&peer->account, LIMIT_STORED, 0, why);
}

/* A filing that only drops a draft has no board, and gets no verdict. */
static void send_daily_verdict(const Filing *filing, Verdict verdict) {
    Peer *peer = peer_find(filing->ticket.core, filing->ticket.peer);
    if (peer && filing->submission.placings[STORE_DAILY].board[0]) {
        verdict_send(peer, MSG_DAILY_VERDICT, filing->ticket.request, &verdict, filing->arrived_ms);
    }
}

static void refuse_unsaved(void *filing) {
    Why why = message_why("storage", "the server could not save this run for the daily");
    send_daily_verdict(filing, verdict_refusal(why, 0));
    filing_free(filing);
}

static void keep_unsaved(Filing *filing) {
    Core *core = filing->ticket.core;
    if (core->unsaved.length >= MAX_UNSAVED) {
        refuse_unsaved(filing);
        return;
    }
    g_queue_push_tail(&core->unsaved, filing);
    if (!filing->was_told_to_wait) {
        filing->was_told_to_wait = true;
        Why why = message_why("storage", "the server cannot save this run yet, and keeps trying");
        send_daily_verdict(filing, verdict_retry(why));
    }
}

static void on_filed_daily(void *data) {
    Filing *filing = data;
    const StoreSubmission *submission = &filing->submission;
    if (submission->status == STORE_RETRY) {
        keep_unsaved(filing);
        return;
    }
    send_daily_verdict(filing, verdict_of(submission, &submission->placings[STORE_DAILY]));
    filing_free(filing);
}

static void post_daily(Filing *filing) {
    Store *store = filing->ticket.core->config.store;
    if (!store_submit(store, &filing->submission, on_filed_daily, filing)) {
        keep_unsaved(filing);
    }
}

static Filing *filing_new_daily(const Peer *peer, const Entry *entry, int32_t day, uint64_t draft) {
    Filing *filing = filing_new(peer, entry);
    store_daily_board(filing->submission.placings[STORE_DAILY].board, day);
    filing->submission.draft = draft;
    return filing;
}

void filing_submit_daily(Peer *peer, const Entry *entry, int32_t day, uint64_t draft) {
    Filing *filing = filing_new_daily(peer, entry, day, draft);
    /* It cannot be sent again, so it is taken even if it leaves a debt. */
    filing->paid_kib = kib_of(store_most_bytes(&filing->submission));
    account_charge(&peer->account, LIMIT_STORED, filing->paid_kib);
    post_daily(filing);
}

void filing_save_draft(Peer *peer, const Entry *entry, int32_t day, uint64_t draft) {
    Filing *filing = filing_new_daily(peer, entry, day, draft);
    if (!store_save_draft(peer->core->config.store, &filing->submission, filing_free, filing)) {
        filing_free(filing); /* the next draft, or the run itself, makes up for it */
    }
}

void filing_drop_draft(Peer *peer, const Entry *entry, uint64_t draft) {
    Filing *filing = filing_new(peer, entry);
    filing->submission.draft = draft;
    post_daily(filing);
}

void filing_retry(Core *core) {
    monitor_set(core->config.monitor, METRIC_UNSAVED_DAILIES, core->unsaved.length);
    for (guint left = core->unsaved.length; left > 0; left--) {
        post_daily(g_queue_pop_head(&core->unsaved));
    }
}

void filing_give_up(Core *core) {
    if (core->unsaved.length > 0) {
        g_critical("%u daily runs could not be saved", core->unsaved.length);
    }
    g_queue_clear_full(&core->unsaved, refuse_unsaved);
}

void filing_forget(Core *core, const uint8_t *key) {
    for (guint left = core->unsaved.length; left > 0; left--) {
        Filing *filing = g_queue_pop_head(&core->unsaved);
        if (memcmp(filing->submission.key, key, STORE_KEY_SIZE) == 0) {
            filing_free(filing);
        } else {
            g_queue_push_tail(&core->unsaved, filing);
        }
    }
}
