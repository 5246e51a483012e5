/* Who leads whom at this moment.
 *
 * On a climb, runners go by the greatest height so far. On a level, those who have already won go
 * by their times. The rest go by how much sooner or later they pass the same place (see
 * path_history.h), or else by their avatars' progress, and the crowd takes no places. Once the
 * runner is at the goal, a ghost that will never get there is behind all with a finishing time. */
#pragma once

#include "view/scene.h"

enum {
    STANDINGS_MAX = 32 /* named ghosts past this many count as crowd */
};

/* Too far behind to time, or negated, too far ahead. */
#define STANDING_UNKNOWN INT64_MAX

typedef struct {
    const SceneGhost *ghost; /* NULL for the followed runner */
    int64_t behind;          /* the runner, in px or ticks; negative if ahead */
    uint32_t winning_ticks;  /* its time, if it is at the goal and the runner is too late; or 0 */
    size_t place;            /* from 1, with the crowd counted */
} StandingsRow;

typedef struct {
    StandingsRow rows[STANDINGS_MAX]; /* in order; the runner wins ties */
    size_t count, own;
} Standings;

Standings standings_of(const Scene *scene);

/* The rival with the smallest gap either way, or NULL. */
const StandingsRow *standings_nearest(const Standings *standings);
