/* How much of one run's path another run has too, for a moderator to judge. It needs no weight
 * of evidence, unlike a fingerprint, and it simulates the runs itself. */
#pragma once

#include "replay/run.h"

typedef struct PathOverlap PathOverlap;

PathOverlap *path_overlap_new(const Run *run);
void path_overlap_free(PathOverlap *overlap);
DEFINE_AUTO(PathOverlap, path_overlap_free)

/* From 0 to 1: the share of the run's half-seconds of movement that `other` makes exactly alike,
 * at any time. */
double path_overlap_with(const PathOverlap *overlap, const Run *other);
