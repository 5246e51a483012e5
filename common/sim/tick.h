/* What each part of a tick is given. Private to the simulation. */
#pragma once

#include "sim/sim.h"

typedef struct {
    SimState *state;
    const SimCourse *course;
    const Rules *rules;
    const Movement *movement;
    SimEvents *events;
    bool has_tide;
} Tick;

static inline void tick_emit(const Tick *tick, SimEvent event, uint32_t subject) {
    tick->events->happened |= 1U << event;
    tick->events->subjects[event] = subject;
}

static inline void tick_end_run(const Tick *tick, SimEnd end) {
    tick->state->end = end;
    tick_emit(tick, EVENT_END, SIM_NO_SUBJECT);
}
