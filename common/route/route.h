/* Whether a level can be finished, settled with the real simulation: it first rules out the
 * impossible, then tries ever finer moves until some finish. A bot keeps the solution, to search
 * again from wherever it finds itself. Any thread. */
#pragma once

#include "replay/run.h"
#include "route/a_star.h"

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
    Run *run;             /* if found: a bot's run that reaches the goal */
    KeyHold *route;       /* if found: an array of its keys */
    Heuristic *heuristic; /* if found */
    char *reason;   /* if not: a sentence that names the place, in the map editor's coordinates */
    uint64_t moves; /* spent */
} RouteSolution;

/* How near to the edges of floors a route may go. */
typedef enum {
    DARING_LITTLE,
    DARING_MUCH,
    DARING_ALL
} Daring;

/* The course must be a level. It dares more than `first` only if the level demands it. */
RouteSolution route_solution_find(Course *course, Daring first, uint64_t budget);
void route_solution_clear(RouteSolution *solution);
DEFINE_AUTO_CLEAR(RouteSolution, route_solution_clear)
