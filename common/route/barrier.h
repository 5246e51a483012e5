/* Reasons why no keys can finish a level. Private to this folder. */
#pragma once

#include "route/budget.h"
#include "sim/sim.h"

/* Returns a sentence for free(), or NULL if it establishes none, which proves nothing. */
char *barrier_find(const SimCourse *course, Budget *budget);
