/* Judges one uploaded run, a slice at a time, so that a long one holds nothing up. */
#pragma once

#include "core/state.h"

typedef struct {
    Blob *bytes;
    Run *run; /* from the first slice on, as are the next */
    RunFingerprint *fingerprint;
    Verifier verifier;
    size_t spans_fed;
} Trial;

typedef enum {
    TRIAL_GOING,
    TRIAL_PASSED,
    TRIAL_FAILED
} TrialOutcome;

/* Does a fraction of a millisecond's work, and adds that to `*ticks` in simulated ticks or their
 * like. Sets `verdict` on TRIAL_FAILED. Zero a trial and give it `bytes` to start it. */
TrialOutcome trial_advance(Trial *trial, Peer *peer, Verdict *verdict, size_t *ticks);
void trial_clear(Trial *trial);
