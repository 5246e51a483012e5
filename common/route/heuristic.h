/* Estimates how far any state is from finishing a level: it finds a good order for the coins, and
 * measures the way through them. It is made once, and then any number of searches are quick. */
#pragma once

#include "route/move_graph.h"

typedef struct {
    MoveGraph *graph;
    uint32_t stop_count;
    uint32_t *order;        /* the targets, with the goal last */
    DistanceMap *distances; /* for each of them: to it, and on through the rest */
} Heuristic;

/* Returns NULL if the budget runs out, or if moves of this style seem unable to finish. In that
 * case
 * `*missed` may be set to a target that they never touch. */
Heuristic *heuristic_new(const SimCourse *course, MoveStyle style, MoveBudget *budget,
                         uint32_t *missed);
void heuristic_free(Heuristic *heuristic);
DEFINE_AUTO(Heuristic, heuristic_free)

/* The first stop, from `stop` on, that a run has still to make. */
uint32_t heuristic_next_stop(const Heuristic *heuristic, const LevelProgress *progress,
                             uint32_t stop);
