/* Proves that no keys can finish a level.
 *
 * A search can only sample the ways to press the keys, so its failure proves nothing. This errs the
 * other way: from each floor, a body is granted all the free space that is connected to it under
 * the highest arc that its jumps allow. What is still out of reach is so for any keys.
 *
 * Under rules 2, kicks, springs and wind outdo any arc. So there a body is granted all the space
 * that is connected to the start or to a checkpoint. */
#pragma once

#include "route/move.h"

/* Returns the reason as a sentence for free(), or NULL if it finds none, which proves nothing. */
char *reachability_find_barrier(const SimCourse *course, MoveBudget *budget);
