/* Finds keys that take a real state to the goal: a weighted A* search over moves. */
#pragma once

#include "route/heuristic.h"

typedef struct {
    uint32_t greed_percent; /* 100 finds about the fastest route; more finds one sooner */
    uint32_t press_ticks;   /* the time that it will give up to save a change of keys */
    uint64_t seed;          /* chooses among routes that are about as good */
    bool reckless;          /* it needs no footing, whatever the heuristic's style */
    uint32_t stunt_ticks;   /* given up to save a move at a sprint; a kick counts as several */
    /* Unless it is 0, a route may end short of the goal: at a place to rest that is this many ticks
     * nearer to it. */
    uint32_t horizon_ticks;
} SearchOptions;

/* For a runner who could let go of the keys and stay on a firm floor, about how long the rest of
 * the level takes. For any other, UINT32_MAX. */
uint32_t a_star_ticks_from_rest(const Heuristic *heuristic, const SimState *state);

/* Returns an array for arrfree(), in which no two neighbours have the same keys, or NULL. */
KeyHold *a_star_search(const Heuristic *heuristic, const SimState *from, SearchOptions options,
                       MoveBudget *budget);
