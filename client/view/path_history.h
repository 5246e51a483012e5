/* Where a runner has been in a level for the last half minute. A level has no height to compare, so
 * a gap there is the time between two runners passing the same place. A plain value. */
#pragma once

#include "sim/sim.h"

enum {
    PATH_HISTORY_POINTS = 128,
    PATH_HISTORY_TICKS = 15
};

typedef struct {
    struct {
        uint16_t x_px, y_px;
    } points[PATH_HISTORY_POINTS]; /* a ring: point n is the place at tick n * PATH_HISTORY_TICKS */
    uint32_t first, end;
    SimPoint head; /* the latest place, in units */
    uint32_t head_tick;
} PathHistory;

void path_history_start(PathHistory *path, SimPoint place, uint32_t tick);
void path_history_extend(PathHistory *path, SimPoint place, uint32_t tick);

/* How many ticks later than `own` the rival passes the same place: negative if the rival leads.
 * False if neither has been near where the other is. */
bool path_history_lag(const PathHistory *own, const PathHistory *rival, int64_t *ticks);
