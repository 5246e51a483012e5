/* The world of an endless climb: its window of platforms, its camera and its tide. Private to the
 * simulation, and inline where it runs on every tick. */
#pragma once

#include "sim/clearance.h"

void climb_start(SimState *state, const SimCourse *course);

/* All of a climb that `ascent` has. */
void climb_start_tide(Climb *climb, const SimCourse *course);

/* Drops the platforms that have passed under the view, and builds those that are due above it. */
void climb_scroll(Climb *climb, const SimCourse *course);

/* Finds what the body's move may touch, and keeps all else out of a new clearance. */
void climb_search(const Tick *tick, Search *search);

/* Makes the move that was searched, sets off what it lands on, and ends a fall. */
void climb_move(const Tick *given, Body *body, const Search *search);

/* Call it as tick `tide_change_tick` starts. */
void climb_hasten_tide(Climb *climb, const SimCourse *course, uint32_t now);

/* Brings the camera and the window up to the feet's peak. Within a clearance nothing depends on
 * either, so this waits until the body leaves that, or until somebody may look. */
static inline void climb_follow(const Tick *tick) {
    Climb *climb = &tick->state->climb;
    int64_t centre = tick->state->peak_y + tick->movement->height / 2;
    climb->camera_y = int_max(climb->camera_y, centre - tick->rules->camera_lead);
    if (climb->camera_y > climb->scroll_y) {
        climb_scroll(climb, tick->course);
    }
}

static TICK_INLINE void climb_raise_tide(const Tick *tick, const Body *body) {
    Climb *climb = &tick->state->climb;
    climb->tide_y = int_max(climb->tide_y + climb->tide_speed, body->y - climb->tide_depth);
    if (body->y <= climb->tide_y && !sim_is_over(tick->state)) {
        tick_end_run(tick, END_TIDE);
    }
}
