/* Everything that a runner might reach, and more. Private to this folder.
 *
 * A search can only sample the ways to press the keys, so its failure proves nothing. This errs the
 * other way: from each floor, a body is granted all the free space that is connected to it under
 * the highest arc that its jumps allow. What is still out of reach is so for any keys. */
#pragma once

#include "route/budget.h"
#include "route/space.h"

/* A stretch of floor, or the start, with or without a key. */
typedef struct {
    Patch first;
    uint32_t last_column;
    bool has_key;
    GArray *leads_to; /* uint32_t: the launches that a flight from here may end on */
    GArray *touches;  /* uint32_t: the targets that it may touch */
} Launch;

/* Returns a GArray of every Launch that might be reached, or NULL if the budget runs out. */
GArray *reach_survey(const SimCourse *course, Budget *budget);
