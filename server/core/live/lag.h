/* The rule that decides how much of a streamed run was played live.
 *
 * Lag is the time since the run began, less its game time. The allowance is 1 s and 1% of the game
 * time. Lag over it is forgiven if, within 10 s, it comes back under or the run ends; otherwise the
 * live part ends where it went over. So a stall costs nothing, and slow motion gains little.
 *
 * The run is taken to begin when its start arrives. Inputs that are ahead of that clock show that
 * the start was held up, and move the beginning back, as far as the earliest that it can have been.
 * Inputs that are still ahead by more than the allowance end the live part at once. */
#pragma once

#include "core/monitor/clock.h"
#include "proto/bounds.h"

#include <stdbool.h>

enum {
    LAG_BASE_ALLOWANCE_MS = SECOND_MS,
    LAG_GRACE_MS = PROTO_HOLD_UP_MS
};

typedef enum {
    LAG_LIVE,
    LAG_TOO_SLOW,
    LAG_TOO_FAST
} LagVerdict;

typedef struct {
    int64_t start_ms, earliest_start_ms;
    uint32_t ticks;      /* received */
    uint32_t live_ticks; /* these count whatever comes next; less than `ticks` while lag is over */
    int64_t worst_ms;    /* the greatest lag so far, for moderators */
    LagVerdict verdict;  /* sticky */
} Lag;

/* The start arrives now. The run cannot have begun before `earliest_ms`. */
Lag lag_start(int64_t now_ms, int64_t earliest_ms);

/* Time has passed with no inputs. */
LagVerdict lag_wait(Lag *lag, int64_t now_ms);
/* The stream now holds `ticks` in all. */
LagVerdict lag_receive(Lag *lag, uint32_t ticks, int64_t now_ms);
/* The run is over. */
LagVerdict lag_finish(Lag *lag, int64_t now_ms);
