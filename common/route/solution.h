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

/* It keeps `footing_px` (see Gait) if the level allows. */
Solution solution_find(const SimCourse *course, int32_t footing_px, uint64_t budget);
void solution_clear(Solution *solution);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solution, solution_clear)
