/* SplitMix64: a small generator whose whole state is one number, and the same on every machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Spreads every bit of a number over all the bits of the result. */
static inline uint64_t random_scramble(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t random_next(uint64_t *state) {
    *state += 0x9e3779b97f4a7c15U;
    return random_scramble(*state);
}

/* Both ends are included. */
static inline int32_t random_between(uint64_t *state, int32_t least, int32_t most) {
    uint64_t choices = (uint64_t)((int64_t)most - least + 1);
    return (int32_t)(least + (int64_t)((random_next(state) >> 32) * choices >> 32));
}

static inline bool random_chance(uint64_t *state, int32_t percent) {
    return random_between(state, 0, 99) < percent;
}
