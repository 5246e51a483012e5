/* How much of one run's path another run has too, for a moderator to judge. Unlike a trail it works
 * on levels as well, and it simulates the runs itself. */
#pragma once

#include "replay/run.h"

typedef struct Overlap Overlap;

Overlap *overlap_new(const Run *run);
void overlap_free(Overlap *overlap);
DEFINE_AUTO(Overlap, overlap_free)

/* From 0 to 1: the share of the run's half-seconds of movement that `other` makes exactly alike,
 * at any time. */
double overlap_with(Overlap *overlap, const Run *other);
