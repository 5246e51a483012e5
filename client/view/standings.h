/* Who leads whom at this moment. For use inside client/view.
 *
 * On a climb, runners go by the greatest height so far. On a level, ghosts go by their finishing
 * times, and the runner's clock slides down among them. */
#pragma once

#include "view/scene.h"

enum {
    LADDER_ROWS = 5
};

#define STANDING_UNKNOWN INT64_MAX

typedef struct {
    const SceneGhost *ghost; /* NULL for the followed runner */
    int64_t order;           /* the smaller is ahead: minus a height in px, or ticks */
    size_t place;            /* from 1, with the crowd counted */
} Standing;

/* The runner and the named ghosts nearest to them, in order. Returns how many. */
size_t standings_ladder(const Scene *scene, Standing rows[LADDER_ROWS]);

/* The named ghost whose order is closest to the runner's; on a level, the next that can still be
 * beaten, if any. `gap` is positive when the runner is ahead. NULL if there is none. */
const SceneGhost *standings_nearest(const Scene *scene, int64_t *gap);
