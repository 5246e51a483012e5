/* Where a runner has been in a level for the last half minute. A level has no height to compare, so
 * a gap there is the time between two runners passing the same place. A plain value. */
#pragma once

#include "sim/sim.h"

enum {
    TRAIL_MARKS = 128,
    TRAIL_STEP_TICKS = 15
};

typedef struct {
    struct {
        uint16_t x_px, y_px;
    } marks[TRAIL_MARKS]; /* a ring: mark n is the place at tick n * TRAIL_STEP_TICKS */
    uint32_t first, end;
    SimPoint head; /* the latest place, in units */
    uint32_t head_tick;
} Trail;

void trail_start(Trail *trail, SimPoint place, uint32_t tick);
void trail_extend(Trail *trail, SimPoint place, uint32_t tick);

/* How many ticks later than `own` the rival passes the same place: negative if the rival leads.
 * False if neither has been near where the other is. */
bool trail_lag(const Trail *own, const Trail *rival, int64_t *ticks);
