/* A trail's insides. Private to this folder. */
#pragma once

#include "likeness/trail.h"

#include <glib.h>

enum {
    /* A jump's freedom. It is forced if it comes at once on landing, or from the shaft's side. */
    FREE_JUMP = 2,
    FORCED_JUMP = 1,
    /* A stretch holds this much, so that two players never make one alike by chance. */
    STRETCH_FREEDOM = 16 * FREE_JUMP,
    STRETCH_MAX_LEAPS = STRETCH_FREEDOM / FORCED_JUMP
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
    int64_t last_x;           /* of a body against the shaft's right side */
    GArray *marks;

    Leap leaps[STRETCH_MAX_LEAPS]; /* the last few, by their number */
    uint32_t leap_count;
    Leap leap; /* the one being tried */
    uint32_t top_floor;
    int64_t marked_band;
    uint32_t aloft_tick; /* the last at which the runner was seen in the air */
    bool is_air_jumping; /* on the last tick, from `air_jump` */
    SimPoint air_jump;

    /* Kept by likeness_claim(). */
    uint64_t arrivals[STRETCH_MAX_LEAPS]; /* when it first saw each of `leaps` */
    uint32_t leaps_seen, marks_seen;
    uint32_t copied_tick; /* or 0 */
};

uint64_t trail_owner(const uint8_t key[TRAIL_KEY_SIZE]);
