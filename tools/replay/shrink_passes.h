/* Shrinks a run by taking away: its tail, groups of lines, ticks and keys. */
#pragma once

#include "shrinker.h"

/* Goes on until no such change helps, or shrinker_may_go_on() says no. */
void shrink_passes(Shrinker *shrinker);
