/* Least, greatest and the like, for code that has no C library. */
#pragma once

#include <stdint.h>

static inline int64_t int_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t int_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t int_abs(int64_t value) {
    return int_max(value, -value);
}

static inline int64_t int_clamp(int64_t value, int64_t least, int64_t most) {
    return int_max(least, int_min(value, most));
}

/* Goes from `value` towards `goal`, by at most `step`. */
static inline int32_t int_approach(int32_t value, int32_t goal, int32_t step) {
    goal = goal > value + step ? value + step : goal;
    return goal < value - step ? value - step : goal;
}
