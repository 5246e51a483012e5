/* Plays a solved level as a person of some skill would. Private to this folder. */
#pragma once

#include "replay/run.h"
#include "route/solution.h"

typedef struct {
    Daring daring;
    uint32_t greed_percent; /* see Taste */
    uint32_t press_ticks;   /* see Taste */
    int32_t reaction_ticks; /* to start, and to notice a slip */
    int32_t most_off_ticks; /* by which a change of keys is early or late */
    int32_t slip_percent;   /* that a change is off even though that spoils the route */
    int32_t stop_percent;   /* that it stops to look, at each change of keys on a floor */
    int32_t stop_ticks;     /* on average */
} Hands;

Hands hands_of_skill(unsigned skill);

/* With `slip_percent` 0 the run reaches the goal, given the time. */
Run *hands_play(Course *course, const Solution *solution, Hands hands, uint64_t seed,
                uint32_t max_ticks);
