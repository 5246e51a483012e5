/* Puts verified runs on their boards, and gives the verdict once the store has committed.
 *
 * If the store cannot take a run for an open board, the player is told to retry. The live part of a
 * daily run cannot be sent again, so one starts only if there is room for it, and is kept here
 * until it can be saved. */
#pragma once

#include "core/core.h"

typedef struct Peer Peer;

/* Borrows `run` and `fingerprint`. */
typedef struct {
    uint32_t request;
    int64_t arrived_ms;
    Run *run;
    const RunFingerprint *fingerprint;
    bool live;
    uint32_t lag_ms;
} Entry;

/* Ends in MSG_VERDICT. Then, if the peer is still there, it calls `done`, which may be NULL. */
void filing_submit(Peer *peer, const Entry *entry, void (*done)(Peer *peer));

/* False, with the reason, if a daily run that the peer starts now could not be kept. */
bool filing_admits_daily(Peer *peer, Why *why);
/* Ends in MSG_DAILY_VERDICT. If the store cannot take the run at once, one with VERDICT_RETRY comes
 * first. `draft` is the number of the run's drafts. */
void filing_submit_daily(Peer *peer, const Entry *entry, int32_t day, uint64_t draft);
/* Saves a daily run in progress, in place of its last draft. */
void filing_save_draft(Peer *peer, const Entry *entry, int32_t day, uint64_t draft);
/* Deletes the draft of a run that is to be on no board. */
void filing_drop_draft(Peer *peer, const Entry *entry, uint64_t draft);

/* Tries again with the daily runs that the store could not take. */
void filing_retry(Core *core);
/* Refuses them all, for a shutdown. */
void filing_give_up(Core *core);
/* Drops those of a player who has been erased. */
void filing_forget(Core *core, const uint8_t *key);
