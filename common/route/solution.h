/* Solves a level: first rules out the impossible, then tries ever finer moves until some finish. A
 * bot keeps the solution, to search again from wherever it finds itself. Any thread. */
#pragma once

#include "route/a_star.h"
#include "route/route.h"

typedef struct {
    RouteVerdict verdict;
    Heuristic *heuristic; /* if found. It borrows the course */
    KeyHold *route;       /* if found: an array, from the start */
    char *reason;         /* if not */
    uint64_t moves;       /* spent */
} RouteSolution;

/* How near to the edges of floors a route may go. */
typedef enum {
    DARING_LITTLE,
    DARING_MUCH,
    DARING_ALL
} Daring;

/* It dares more than `first` only if the level demands it. */
RouteSolution route_solution_find(const SimCourse *course, Daring first, uint64_t budget);
void route_solution_clear(RouteSolution *solution);
DEFINE_AUTO_CLEAR(RouteSolution, route_solution_clear)
