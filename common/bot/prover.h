/* Shows with the real simulation that a tower is fair: that single jumps climb its safe line, and
 * that each can be pressed on any of several ticks in a row. The tide is left out. */
#pragma once

#include "replay/recorder.h"

enum {
    PROVER_WINDOW_TICKS = 6
};

typedef enum {
    PROOF_FOUND,
    PROOF_FAILED,
    PROOF_UNDECIDED
} ProofVerdict;

typedef struct {
    ProofVerdict verdict;
    uint32_t climbed;   /* platforms of the safe line, after the start */
    int64_t height_px;  /* of the last of them */
    uint32_t from, to;  /* unless found: the ids of the jump that it stopped at */
    uint64_t simulated; /* ticks spent searching */
} Proof;

/* Climbs `count` platforms, searching for at most `budget` ticks. The keys that it finds go to
 * `recorder`, if that is not NULL, whose run may meet the tide or the time limit sooner. */
Proof prover_climb(const SimCourse *course, uint32_t count, uint64_t budget, Recorder *recorder);
