/* Finds keys that take a real state to the goal: a weighted A* over strides, led by a guide.
 * Private to this folder. */
#pragma once

#include "route/guide.h"

typedef struct {
    SimKeys keys;
    uint32_t ticks;
} Hold;

typedef struct {
    uint32_t greed_percent; /* 100 finds about the fastest route; more finds one sooner */
    uint32_t press_ticks;   /* the time that it will give up to save a change of keys */
    uint64_t whim;          /* chooses among routes that are about as good */
    bool reckless;          /* it needs no footing, whatever the guide's gait */
} Taste;

/* Returns a GArray of Hold, of which no two neighbours have the same keys, or NULL. */
GArray *search_route(const Guide *guide, const SimState *from, Taste taste, Budget *budget);
