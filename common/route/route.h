/* Whether a level can be finished, settled by a search with the real simulation. Any thread. */
#pragma once

#include "replay/run.h"

/* Budgets count moves: one choice of keys, simulated for a few ticks, or other work that costs as
 * much. So the same budget gives the same answer on every machine. */
enum {
    ROUTE_DEFAULT_BUDGET = 40 * 1000 * 1000
};

typedef enum {
    ROUTE_FOUND,
    ROUTE_IMPOSSIBLE, /* established, not merely suspected */
    ROUTE_UNDECIDED,
} RouteVerdict;

typedef struct {
    RouteVerdict verdict;
    Run *run;       /* if found: a bot's run that reaches the goal */
    char *reason;   /* if not: a sentence that names the place, in the map editor's coordinates */
    uint64_t moves; /* spent */
} RouteProof;

/* The course must be a level. */
RouteProof route_prove(Course *course, uint64_t budget);

void route_proof_clear(RouteProof *proof);
DEFINE_AUTO_CLEAR(RouteProof, route_proof_clear)
