/* Arithmetic for drawing and animation. */
#pragma once

#include "base/macros.h"
#include "sim/integer.h"
#include "sim/random.h"

#include <math.h>

static inline float float_clamp(float value, float low, float high) {
    return MAX(low, MIN(value, high));
}

/* Rounds down, where `/` rounds towards zero. The divisor is positive. */
static inline int64_t floor_div(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static inline int64_t floor_mod(int64_t value, int64_t divisor) {
    return value - floor_div(value, divisor) * divisor;
}

/* Goes smoothly from 0 up to 1, down to -1 and back in `period` ticks. */
static inline float oscillate(uint32_t ticks, uint32_t period) {
    float along = 2 * (float)(ticks % period) / (float)period - 1;
    return -4 * along * (1 - fabsf(along));
}

/* 0 before `age` 0 and after `life`, 1 between them, with ramps of `ramp` ticks. */
static inline float fade_in_out(uint32_t age, uint32_t life, float ramp) {
    return float_clamp(fminf((float)age, (float)life - (float)age) / ramp, 0, 1);
}

/* The same arguments always give the same random-looking bits. */
static inline uint32_t noise(uint32_t a, uint32_t b) {
    uint64_t seed = (uint64_t)a << 32 | b;
    return (uint32_t)random_next(&seed);
}

/* From 0 up to 1. */
static inline float noise_fraction(uint32_t a, uint32_t b) {
    return (float)(noise(a, b) >> 16) / 65536;
}
