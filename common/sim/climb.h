/* The world of an endless climb: its window of platforms, its camera and its tide. Private to the
 * simulation, and inline where it runs on every tick. */
#pragma once

#include "sim/movement.h"

void climb_start(SimState *state, const SimCourse *course);

/* Drops the platforms that have passed under the view, and builds those that are due above it. */
void climb_scroll(Climb *climb, const SimCourse *course);

/* How far the floor takes the body along on this tick. */
static inline int32_t climb_carry(const Tick *tick, const Body *body) {
    const Platform *floor = climb_platform(&tick->state->climb, body->floor);
    if (!body->on_ground || floor->drift == 0) {
        return 0;
    }
    return platform_x_at(floor, tick->state->tick) - platform_x_at(floor, tick->state->tick - 1);
}

/* Lists the platforms that a move can touch. They are in order of height, and there is always one
 * above the body, which ends each search. */
static inline size_t climb_gather(const Tick *tick, const Body *body, Move move, Obstacle *found) {
    Climb *climb = &tick->state->climb;
    int64_t depth = tick->rules->thickness + tick->movement->height;
    int64_t lowest = body->y + int_min(move.dy, 0);
    int64_t highest = body->y + int_max(move.dy, 0) + depth;

    while (climb_platform(climb, climb->cursor)->top < lowest) {
        climb->cursor++;
    }
    while (climb->cursor > climb->first &&
           climb_platform(climb, climb->cursor - 1)->top >= lowest) {
        climb->cursor--;
    }
    size_t count = 0;
    for (uint32_t id = climb->cursor; climb_platform(climb, id)->top < highest; id++) {
        const Platform *platform = climb_platform(climb, id);
        int64_t x = platform_x_at(platform, tick->state->tick) - body->x;
        int64_t top = platform->top - body->y;
        found[count] =
            (Obstacle){x - tick->movement->width,       x + platform->width, top - depth, top, id,
                       platform->kind == PLATFORM_SOLID};
        count += obstacle_is_in_reach(&found[count], move) &&
                 !platform_is_gone(platform, tick->rules, tick->state->tick);
    }
    return count;
}

static inline void climb_press_floor(const Tick *tick, Body *body) {
    Platform *floor = &tick->state->climb.window[body->floor % CLIMB_WINDOW];
    if (floor->kind == PLATFORM_SPRING) {
        movement_leave_ground(body, tick->rules->spring_speed);
        tick_emit(tick, EVENT_SPRING, body->floor);
    } else if (floor->kind == PLATFORM_CRUMBLING &&
               platform_wear(floor, tick->rules, tick->state->tick) == 0) {
        floor->touched_tick = tick->state->tick;
        tick_emit(tick, EVENT_CRUMBLE, body->floor);
    }
}

static inline void climb_raise_tide(Climb *climb, const Tide *tide, uint32_t now,
                                    int64_t view_bottom) {
    if (now % SIM_TICKS_PER_SECOND == 0 && now >= tide->grace_ticks) {
        int32_t gain = now < tide->surge_tick ? tide->gain : tide->surge_gain;
        climb->tide_speed = now == tide->grace_ticks ? tide->start_speed : climb->tide_speed + gain;
    }
    climb->tide_y = int_max(climb->tide_y + climb->tide_speed, view_bottom - tide->max_lag);
}

/* All that follows the body's move. */
static inline void climb_finish_tick(const Tick *tick, Body *body) {
    const Rules *rules = tick->rules;
    Climb *climb = &tick->state->climb;
    if (body->on_ground) {
        climb_press_floor(tick, body);
    }

    int64_t centre = body->y + tick->movement->height / 2;
    climb->camera_y = int_max(climb->camera_y, centre - rules->camera_lead);
    if (climb->camera_y > climb->scroll_y) {
        climb_scroll(climb, tick->course);
    }

    int64_t view_bottom = climb->camera_y - rules->view_height / 2;
    const Tide *tide = rules->towers[tick->course->mode].tide;
    if (tide) {
        climb_raise_tide(climb, tide, tick->state->tick, view_bottom);
    }
    if (centre < view_bottom - rules->fall_margin) {
        tick_end_run(tick, END_FELL);
    } else if (body->y <= climb->tide_y) {
        tick_end_run(tick, END_TIDE);
    }
}
