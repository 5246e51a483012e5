/* Shows with the real simulation that ascent is fair: that the safe line which each piece declares
 * can be climbed with no more than the moves that it declares, each pressed on any of
 * PROVER_WINDOW_TICKS ticks in a row. The tide is left out. Any thread. */
#pragma once

#include "bot/prover.h"

enum {
    ASCENT_PROVER_MAX_COUNT = 5000 /* many more would outlast the longest run */
};

/* As prover_climb(). */
Proof ascent_prover_climb(const SimCourse *course, uint32_t count, uint64_t budget,
                          Recorder *recorder);
