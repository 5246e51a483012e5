/* The server's two clocks. The core reads neither: they are passed in, so tests can fake them. */
#pragma once

#include <stdint.h>

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    HOUR_MS = 60 * MINUTE_MS,
    DAY_MS = 24 * HOUR_MS
};

typedef struct {
    int64_t steady_ms; /* never steps and is never negative: for lag, deadlines and rates */
    int64_t unix_ms;   /* UTC: for dates alone */
} Clock;

/* UTC days since 1970-01-01. */
static inline int32_t clock_day(Clock clock) {
    return (int32_t)(clock.unix_ms / DAY_MS);
}

static inline int64_t clock_unix_seconds(Clock clock) {
    return clock.unix_ms / SECOND_MS;
}
