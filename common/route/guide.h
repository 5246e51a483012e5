/* Estimates how far any state is from finishing a level, by way of an atlas and a tour of its
 * coins. It is made once, and then any number of searches are quick. Private to this folder. */
#pragma once

#include "route/field.h"

typedef struct {
    Atlas *atlas;
    uint32_t stop_count;
    uint32_t *order; /* the targets, with the goal last */
    Field *fields;   /* for each of them: to it, and on through the rest */
} Guide;

/* Returns NULL if the budget runs out, or if this gait seems unable to finish. In that case
 * `*missed` may be set to a target that it never touches. */
Guide *guide_new(const SimCourse *course, Gait gait, Budget *budget, uint32_t *missed);
void guide_free(Guide *guide);
DEFINE_AUTO(Guide, guide_free)

/* The first stop, from `stop` on, that a run has still to make. */
uint32_t guide_next_stop(const Guide *guide, const Quest *quest, uint32_t stop);
