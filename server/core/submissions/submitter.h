/* Puts verified runs on their boards, and gives the verdict once the store has committed.
 *
 * If the store cannot take a run for an open board, the player is told to retry. The live part of a
 * daily run cannot be sent again, so one starts only if there is room for it, and is kept here
 * until it can be saved. Its verdict is kept for a while, as the connection may have died. */
#pragma once

#include "core/players/peer.h"
#include "likeness/run_fingerprint.h"
#include "store/store.h"

enum {
    NO_DAY = -1
};

typedef struct {
    Store *store;
    GQueue parts;         /* live parts that are not stored yet, wherever they wait */
    GQueue unsaved;       /* daily runs that the store could not take yet */
    GHashTable *receipts; /* of the daily runs that were finished lately, by `start_hash` */
    GPtrArray *unshared;  /* Blobs of live stretches for the other servers, or NULL */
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
    int64_t at;       /* the second by which a live part counts */
    int32_t day;      /* of a live part's daily, or NO_DAY */
    uint64_t draft;   /* the number of its drafts */
    void *start_hash; /* of a daily run that was live to its end, or NULL */
} VerifiedRun;

Submitter submitter_make(Store *store);
/* For a shutdown. Refuses the daily runs that are still unsaved. */
void submitter_clear(Submitter *submitter);

/* Ends in MSG_VERDICT. Then, if the peer is still listening, it calls `done`, which may be NULL. */
void submitter_submit(Submitter *submitter, const VerifiedRun *run, void (*done)(void *data),
                      void *data);

/* False, with the reason, if a daily run that the peer starts now could not be kept. */
bool submitter_admits_daily(const Submitter *submitter, Peer *peer, Why *why);
/* Puts a live part on the boards of its daily, if it has one, and of events. For a daily it ends in
 * MSG_DAILY_VERDICT; if the store cannot take it at once, one with VERDICT_RETRY comes first. */
void submitter_submit_part(Submitter *submitter, const VerifiedRun *run);
/* Whether a part from before that time, or of a daily before that day, is still to be stored. */
bool submitter_holds_part(const Submitter *submitter, int64_t time, int32_t day);
/* Whether the peer's player has lately finished the daily run with this start. */
bool submitter_has_receipt(const Submitter *submitter, const Peer *peer, void *start_hash);
/* Gives that run's verdicts, the latest and any to come, to this request. */
void submitter_redirect(Submitter *submitter, Peer *peer, uint32_t request, void *start_hash);
/* Saves a live run in progress, in place of its last draft. */
void submitter_save_draft(Submitter *submitter, const VerifiedRun *run);
/* Deletes the draft of a run that is to be on no board. */
void submitter_drop_draft(Submitter *submitter, const VerifiedRun *run);
/* Has other servers told of a live run's stretches from `first` on, so that no watcher can hand
 * them in there. */
void submitter_share_stretches(Submitter *submitter, const RunFingerprint *fingerprint,
                               size_t first);

/* Tries again with the daily runs that the store could not take, passes on the stretches that are
 * to be shared, and drops old receipts. */
void submitter_tick(Submitter *submitter);
/* Drops the unsaved runs of a player who has been erased. */
void submitter_forget(Submitter *submitter, const PlayerKey *key);
