/* Waits that double with each failure, spread at random so that a server's clients do not all come
 * back at once. */
#pragma once

#include "base/macros.h"
#include "game/platform.h"

typedef struct {
    int first_ms, longest_ms;
    int last_ms; /* set it to 0 after a success */
} BackOff;

static inline int64_t back_off_next_us(BackOff *back_off, const GamePlatform *platform) {
    uint16_t random = 0;
    platform->fill_random(platform->context, &random, sizeof random);
    back_off->last_ms = CLAMP(2 * back_off->last_ms, back_off->first_ms, back_off->longest_ms);
    int64_t half_us = 500 * (int64_t)back_off->last_ms;
    return half_us + half_us * random / UINT16_MAX;
}
