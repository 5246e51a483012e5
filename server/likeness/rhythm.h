/* The measure of evidence for a copy: how unlikely it is that two people would time something
 * alike. It counts bits, each of which halves that chance. */
#pragma once

#include "sim/integer.h"

enum {
    /* A freely timed press. Even an expert's varies over four ticks or more. */
    RHYTHM_FREE_BITS = 2,
    /* A rhythm is recognised if it repeats within so many beats. */
    RHYTHM_MAX_PERIOD = 4
};

/* The latest timings of one kind. Zero it to start. */
typedef struct {
    int64_t ticks[RHYTHM_MAX_PERIOD + 1]; /* the newest first */
    uint32_t count;
} Rhythm;

/* Adds a timing, and returns the evidence in it: none if it and the one before it repeat an earlier
 * pair, 1 bit if they do so to within a tick, and else that of a free press. */
static inline uint32_t rhythm_add(Rhythm *rhythm, int64_t ticks) {
    int64_t *last = rhythm->ticks;
    int64_t bits = RHYTHM_FREE_BITS;
    for (uint32_t period = RHYTHM_MAX_PERIOD; period > 0; period--) {
        if (period < rhythm->count) {
            int64_t miss = int_abs(ticks - last[period - 1]);
            bits = int_min(bits, int_max(miss, int_abs(last[0] - last[period])));
        }
    }
    for (uint32_t i = RHYTHM_MAX_PERIOD; i > 0; i--) {
        last[i] = last[i - 1];
    }
    last[0] = ticks;
    rhythm->count++;
    return (uint32_t)bits;
}
