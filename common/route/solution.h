/* Solves a level: first rules out the impossible, then tries ever finer gaits until one finishes.
 * Private to this folder. */
#pragma once

#include "route/route.h"
#include "route/search.h"

typedef struct {
    RouteVerdict verdict;
    Guide *guide;  /* if found. It borrows the course */
    GArray *route; /* if found: Hold, from the start */
    char *reason;  /* if not */
    uint64_t moves;
} Solution;

/* How near to the edges of floors a route may go. */
typedef enum {
    DARING_LITTLE,
    DARING_MUCH,
    DARING_ALL
} Daring;

/* It dares more than `first` only if the level demands it. */
Solution solution_find(const SimCourse *course, Daring first, uint64_t budget);
void solution_clear(Solution *solution);
DEFINE_AUTO_CLEAR(Solution, solution_clear)
