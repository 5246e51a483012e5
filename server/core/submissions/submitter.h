/* Puts verified runs on their boards, and gives the verdict once the store has committed.
 *
 * If the store cannot take a run for an open board, the player is told to retry. The live part of a
 * daily run cannot be sent again, so one starts only if there is room for it, and is kept here
 * until it can be saved. */
#pragma once

#include "core/players/peer.h"
#include "likeness/run_fingerprint.h"
#include "store/store.h"

typedef struct {
    Store *store;
    GQueue unsaved; /* daily runs that the store could not take yet */
} Submitter;

/* All of it is borrowed for the call. */
typedef struct {
    Peer *peer;
    uint32_t request;
    int64_t arrived_ms;
    Run *run;
    const RunFingerprint *fingerprint;
    bool live;
    uint32_t lag_ms;
    int32_t day;    /* of a daily run */
    uint64_t draft; /* the number of a daily run's drafts */
} VerifiedRun;

/* Ends in MSG_VERDICT. Then, if the peer is still listening, it calls `done`, which may be NULL. */
void submitter_submit(Submitter *submitter, const VerifiedRun *run, void (*done)(void *data),
                      void *data);

/* False, with the reason, if a daily run that the peer starts now could not be kept. */
bool submitter_admits_daily(const Submitter *submitter, Peer *peer, Why *why);
/* Ends in MSG_DAILY_VERDICT. If the store cannot take the run at once, one with VERDICT_RETRY comes
 * first. */
void submitter_submit_daily(Submitter *submitter, const VerifiedRun *run);
/* Saves a daily run in progress, in place of its last draft. */
void submitter_save_draft(Submitter *submitter, const VerifiedRun *run);
/* Deletes the draft of a run that is to be on no board. */
void submitter_drop_draft(Submitter *submitter, const VerifiedRun *run);

/* Tries again with the daily runs that the store could not take. */
void submitter_retry(Submitter *submitter);
/* Refuses them all, for a shutdown. */
void submitter_give_up(Submitter *submitter);
/* Drops those of a player who has been erased. */
void submitter_forget(Submitter *submitter, const PlayerKey *key);
