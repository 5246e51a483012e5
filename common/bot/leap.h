/* One manoeuvre of a climb, as a player thinks of it: run to there, jump, steer for that platform,
 * and perhaps jump again. A leap turns that intention into keys, tick by tick. */
#pragma once

#include "sim/sim.h"

typedef struct {
    uint32_t target;     /* a platform's id */
    int64_t takeoff_x;   /* where to jump from, as an offset from the body when the leap begins */
    int64_t aim_x;       /* where to come down, as the body's offset from the target's left edge */
    int32_t steer_tick;  /* when to start steering, counted from the take-off */
    int32_t again_tick;  /* when to jump again, counted likewise, or 0 for never */
    int32_t press_ticks; /* how long a press of jump is held */
} LeapPlan;

typedef struct {
    LeapPlan plan;
    int32_t run_ticks; /* still to go before the take-off */
    int32_t air_ticks; /* since then */
    int32_t press_left;
    SimKeys steering;
    bool airborne, arrived;
} Leap;

/* From mid-air there is no take-off, and the counts start at once. */
Leap leap_begin(LeapPlan plan, const SimState *state, const SimCourse *course);

SimKeys leap_keys(Leap *leap, const SimState *state);

/* True once the runner has landed, or been thrown by a spring, or the run is over. */
bool leap_is_over(const Leap *leap, const SimState *state, const SimEvents *events);

/* True once the runner is falling, and already below the target. */
bool leap_has_missed(const Leap *leap, const SimState *state);
