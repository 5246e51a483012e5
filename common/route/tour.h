/* A good order in which to take a level's coins. Private to this folder. */
#pragma once

#include "route/atlas.h"

/* Returns every target once, the goal last, for free(), or NULL if the budget runs out. */
uint32_t *tour_plan(const Atlas *atlas, Budget *budget);
