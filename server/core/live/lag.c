#include "core/live/lag.h"

#include "base/macros.h"
#include "sim/rules.h"

static int64_t game_ms(uint32_t ticks) {
    return (int64_t)ticks * SECOND_MS / SIM_TICKS_PER_SECOND;
}

static int64_t allowance_ms(uint32_t ticks) {
    return LAG_BASE_ALLOWANCE_MS + game_ms(ticks) / 100;
}

static int64_t lag_ms(const Lag *lag, uint32_t ticks, int64_t now_ms) {
    return now_ms - lag->start_ms - game_ms(ticks);
}

/* A run's lag goes over at a moment that follows from how far the run had got. */
static int64_t over_for_ms(const Lag *lag, uint32_t ticks, int64_t now_ms) {
    return lag_ms(lag, ticks, now_ms) - allowance_ms(ticks);
}

Lag lag_start(int64_t now_ms, int64_t earliest_ms) {
    return (Lag){.start_ms = MAX(now_ms, earliest_ms), .earliest_start_ms = earliest_ms};
}

LagVerdict lag_wait(Lag *lag, int64_t now_ms) {
    if (lag->verdict == LAG_LIVE) {
        lag->worst_ms = MAX(lag->worst_ms, lag_ms(lag, lag->ticks, now_ms));
        if (over_for_ms(lag, lag->live_ticks, now_ms) > LAG_GRACE_MS) {
            lag->verdict = LAG_TOO_SLOW;
        }
    }
    return lag->verdict;
}

LagVerdict lag_receive(Lag *lag, uint32_t ticks, int64_t now_ms) {
    if (lag_wait(lag, now_ms) != LAG_LIVE) {
        return lag->verdict;
    }
    int64_t start_ms = CLAMP(now_ms - game_ms(ticks), lag->earliest_start_ms, lag->start_ms);
    lag->worst_ms += lag->start_ms - start_ms;
    lag->start_ms = start_ms;
    if (-lag_ms(lag, ticks, now_ms) > allowance_ms(ticks)) {
        lag->verdict = LAG_TOO_FAST;
        return lag->verdict;
    }
    lag->ticks = ticks;
    if (over_for_ms(lag, ticks, now_ms) <= 0) {
        lag->live_ticks = ticks;
    }
    return LAG_LIVE;
}

LagVerdict lag_finish(Lag *lag, int64_t now_ms) {
    if (lag_wait(lag, now_ms) == LAG_LIVE) {
        lag->live_ticks = lag->ticks;
    }
    return lag->verdict;
}
