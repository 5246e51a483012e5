/* A trail's insides. Private to this folder. */
#pragma once

#include "likeness/trail.h"

enum {
    /* A stretch must hold this much freedom, so that two players never make it alike by chance. A
     * jump that could have come a tick sooner has 2, and any other has 1. */
    STRETCH_FREEDOM = 32,
    STRETCH_MAX_LEAPS = STRETCH_FREEDOM
};

typedef struct {
    uint64_t hash;
    uint32_t freedom;
} Leap;

typedef struct {
    uint64_t hash;
    uint32_t tick;        /* when its stretch ended */
    uint32_t middle_leap; /* the number of the leap halfway along */
} Mark;

struct Trail {
    uint64_t owner;
    uint64_t course_hash;
    const Movement *movement; /* NULL on a level */
    GArray *marks;

    Leap leaps[STRETCH_MAX_LEAPS]; /* the last few, by their number */
    uint32_t leap_count;
    Leap leap; /* the one being tried */
    uint32_t top_floor;
    int64_t marked_band;
    uint32_t aloft_tick; /* the last at which the runner was seen in the air */

    /* Kept by likeness_claim(). */
    uint64_t arrivals[STRETCH_MAX_LEAPS]; /* when it first saw each of `leaps` */
    uint32_t leaps_seen, marks_seen;
    uint32_t copied_tick; /* or 0 */
};

uint64_t trail_owner(const uint8_t key[TRAIL_KEY_SIZE]);
