/* Starts play from a state that was written down, as an input log may. Any thread. */
#pragma once

#include "sim/sim.h"

enum {
    RESUME_MAX_PLATFORMS = CLIMB_WINDOW / 2,
    /* Far above any play. A search keeps its gaps to a level's boxes in 32 bits. */
    RESUME_MAX_LEVEL_Y_PX = 2 * LEVEL_MAX_SIDE_PX
};

/* Platforms in order of height, which stand in place of the first ones of `classic` or `rush`. */
typedef struct {
    Platform platforms[RESUME_MAX_PLATFORMS];
    uint32_t count;
} OwnPlatforms;

/* The tower that follows them: the seed's whole tower if there are none, and otherwise one that
 * starts more than a view higher. */
Tower resume_tower(const SimCourse *course, const OwnPlatforms *own);

/* Takes a state from sim_start() whose tick, peak, body and tide_y were then changed, and works out
 * all that follows from those. The body must be within the world's sides, and in a level no higher
 * than RESUME_MAX_LEVEL_Y_PX. */
void resume_state(SimState *state, const SimCourse *course, const OwnPlatforms *own);
