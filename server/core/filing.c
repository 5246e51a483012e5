#include "core/verdicts.h"

#include <string.h>

enum {
    MAX_UNSAVED = 8192 /* each is a few KiB, as no `rush` run is long */
};

typedef struct {
    Ticket ticket;
    int64_t arrived_ms;
    void (*done)(Peer *peer);
    StoreSubmission submission;
} Filing;

static Filing *filing_new(const Peer *peer, const Entry *entry) {
    Filing *filing = g_new0(Filing, 1);
    filing->ticket = peer_ticket(peer, entry->request);
    filing->arrived_ms = entry->arrived_ms;
    StoreSubmission *submission = &filing->submission;
    memcpy(submission->key, peer->key.bytes, sizeof submission->key);
    g_strlcpy(submission->name, peer->name, sizeof submission->name);
    submission->player_was_stored = peer->login.is_stored;
    submission->run = run_ref(entry->run);
    submission->trail = trail_save(entry->trail);
    submission->live = entry->live;
    submission->lag_ms = entry->lag_ms;
    submission->now = clock_unix_seconds(peer->core->now);
    return filing;
}

static void filing_free(void *data) {
    Filing *filing = data;
    run_unref(filing->submission.run);
    RELEASE(filing->submission.trail, blob_unref);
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
    const StoreSubmission *submission = &filing->submission;
    Peer *peer = peer_find(filing->ticket.core, filing->ticket.peer);
    if (peer) {
        if (submission->may_start_board && !submission->placings[STORE_OPEN].started_board) {
            account_refund(&peer->account, LIMIT_BOARDS, 1);
        }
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
    /* Paid for in advance, or a burst of runs would all pass before the first was counted. */
    submission->may_start_board = account_spend(&peer->account, LIMIT_BOARDS, 1, NULL);
    if (!store_submit(peer->core->config.store, submission, on_filed, filing)) {
        Verdict verdict = verdict_retry(failure_busy().why);
        conclude(filing, &verdict);
    }
}

static void keep_unsaved(Filing *filing) {
    Core *core = filing->ticket.core;
    if (core->unsaved.length < MAX_UNSAVED) {
        g_queue_push_tail(&core->unsaved, filing);
        return;
    }
    Peer *peer = peer_find(core, filing->ticket.peer);
    if (peer && filing->submission.placings[STORE_DAILY].board[0]) {
        Why why = message_why("storage", "the server could not save this run for the daily");
        Verdict verdict = verdict_refusal(why, 0);
        verdict_send(peer, MSG_DAILY_VERDICT, filing->ticket.request, &verdict, filing->arrived_ms);
    }
    filing_free(filing);
}

static void on_filed_daily(void *data) {
    Filing *filing = data;
    const StorePlacing *placing = &filing->submission.placings[STORE_DAILY];
    if (filing->submission.status == STORE_RETRY) {
        keep_unsaved(filing);
        return;
    }
    Peer *peer = peer_find(filing->ticket.core, filing->ticket.peer);
    if (peer && placing->board[0]) {
        Verdict verdict = verdict_of(&filing->submission, placing);
        verdict_send(peer, MSG_DAILY_VERDICT, filing->ticket.request, &verdict, filing->arrived_ms);
    }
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
    post_daily(filing_new_daily(peer, entry, day, draft));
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

void filing_forget(Core *core, const uint8_t *key) {
    for (guint left = core->unsaved.length; left > 0; left--) {
        Filing *filing = g_queue_pop_head(&core->unsaved);
        if (!key || memcmp(filing->submission.key, key, STORE_KEY_SIZE) == 0) {
            filing_free(filing);
        } else {
            g_queue_push_tail(&core->unsaved, filing);
        }
    }
}
