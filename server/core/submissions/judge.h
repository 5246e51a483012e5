/* Decides whether a run may stand on a board, for uploads and live runs alike: its origin must be
 * allowed, its keys must give what it claims, it must be ranked in its mode, and it must be no
 * copy. Each call that returns false sets `refusal`. */
#pragma once

#include "core/players/peer.h"
#include "likeness/copy_index.h"

typedef struct {
    const Policy *policy;
    CopyIndex *copies;
} Judge;

/* One run being judged. Its keys come in pieces, so that a long one holds nothing up. */
typedef struct {
    const Judge *judge;
    RunFingerprint *fingerprint;
    Verifier verifier;
    Recorder *recorder; /* of a live run, which has no recording to be held to; otherwise NULL */
} Judging;

bool judge_allows_origin(const Judge *judge, const Peer *peer, RunOrigin origin, Verdict *refusal);

/* These borrow the run or the course. */
Judging judging_start_upload(const Judge *judge, const Peer *peer, const Run *run);
Judging judging_start_live(const Judge *judge, const Peer *peer, Course *course, RunOrigin origin);

/* A live run is looked at for copying after each piece, as others are about to be shown that. */
bool judging_feed(Judging *judging, const Peer *peer, Inputs piece, Verdict *refusal);
/* Call once, after the last piece. */
bool judging_finish(Judging *judging, const Peer *peer, const RunResult *claim, Verdict *refusal);

void judging_clear(Judging *judging);
