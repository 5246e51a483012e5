/* Estimates how far any state is from finishing a level: it finds a good order for the coins, and
 * measures the way through them. It is made once, and then any number of searches are quick. */
#pragma once

#include "route/move_graph.h"

enum {
    DISTANCE_UNREACHABLE = UINT16_MAX
};

/* For each node, the moves that it takes to touch a target and then do what another map asks. A
 * chain of them measures a whole level, dead ends and keys included. */
typedef struct {
    uint16_t *moves;         /* by node */
    const MoveEdge *touches; /* the target's; borrowed from the graph */
    uint16_t *after;         /* for each touch, the moves that are left after it */
} DistanceMap;

typedef struct {
    MoveGraph *graph;
    uint32_t stop_count;
    uint32_t *order;        /* the targets, with the goal last */
    DistanceMap *distances; /* for each of them: to it, and on through the rest */
} Heuristic;

/* Returns NULL if the budget runs out, or if moves of this style seem unable to finish. Then
 * `*missed` may be set to a target that they never touch. */
Heuristic *heuristic_new(const SimCourse *course, MoveStyle style, MoveBudget *budget,
                         uint32_t *missed);
void heuristic_free(Heuristic *heuristic);
DEFINE_AUTO(Heuristic, heuristic_free)
