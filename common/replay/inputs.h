/* A run's keys, as one byte for each span: 3 bits of keys and 5 of length, from 1 to 32 ticks.
 *
 * Any bytes are playable spans, so a live stream may be cut anywhere. The canonical form, which
 * runs are stored in, splits a stretch of the same keys only after a full span. Freestanding. */
#pragma once

#include "sim/sim.h"

enum {
    SPAN_MAX_TICKS = 32
};

typedef uint8_t Span;

static inline Span span_make(SimKeys keys, uint32_t ticks) {
    return (Span)((ticks - 1) << 3 | keys);
}

static inline SimKeys span_keys(Span span) {
    return span & KEYS_ALL;
}

static inline uint32_t span_ticks(Span span) {
    return (uint32_t)(span >> 3) + 1;
}

/* Borrowed spans. */
typedef struct {
    const Span *spans;
    size_t count;
} Inputs;

uint64_t inputs_ticks(Inputs inputs);
bool inputs_are_canonical(Inputs inputs);

/* Adds ticks of some keys to the end of canonical spans, and returns their new count. There must be
 * room for ticks / SPAN_MAX_TICKS + 1 more. */
size_t inputs_append(Span *spans, size_t count, SimKeys keys, uint32_t ticks);

/* Takes the next stretch of unchanged keys off the front and returns its ticks, or 0 at the end. */
uint32_t inputs_take(Inputs *inputs, SimKeys *keys);
