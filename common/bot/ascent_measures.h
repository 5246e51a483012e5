/* Measures of ascent's design that need no search. Any thread. */
#pragma once

#include "sim/sim.h"

enum {
    BLIND_RHYTHMS = 60
};

/* The greatest height that is reached by jumping and turning to any of BLIND_RHYTHMS fixed beats,
 * without a look at the tower. */
int32_t ascent_blind_height_px(const SimCourse *course);

/* Of the pairs of neighbouring pieces in one tower up to a height, the percentage that the other
 * also has below it. A piece counts as the same however it is mirrored or varied. */
uint32_t ascent_shared_pairs_percent(const SimCourse *one, const SimCourse *other,
                                     int32_t height_px);
