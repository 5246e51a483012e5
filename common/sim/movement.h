/* How a body runs, jumps and lands, for every movement profile. Private to the simulation, and
 * inline for its speed. */
#pragma once

#include "sim/collision.h"

/* What each part of a tick is given. */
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

static inline Body movement_body_at(const Movement *movement, int64_t middle_x, int64_t y) {
    return (Body){.x = middle_x - movement->width / 2, .y = y, .jumps_left = movement->jumps};
}

/* Takes in keys that will be held for a while, and returns the speed that they ask for. A fresh
 * press of jump is good for its own tick and for the buffer time after it. */
static inline int32_t movement_read_keys(const Movement *movement, Body *body, SimKeys keys) {
    static const int32_t directions[] = {
        [KEYS_LEFT] = -1, [KEYS_RIGHT] = 1, [KEYS_LEFT | KEYS_RIGHT] = -1};
    int32_t direction = directions[keys & (KEYS_LEFT | KEYS_RIGHT)];
    body->facing_left = (direction < 0) | (body->facing_left & (direction == 0));
    body->buffer_left =
        keys & ~body->keys & KEYS_JUMP ? movement->buffer_ticks + 1 : body->buffer_left;
    body->keys = keys;
    return direction * movement->run_speed;
}

static inline void movement_run(const Tick *tick, Body *body, int32_t wanted_speed) {
    if (body->vx != wanted_speed) {
        int32_t ease = tick->movement->ease;
        int32_t gap = wanted_speed - body->vx;
        /* Closing a share of the gap would never arrive, so the last pixel a second goes at once.
         */
        body->vx += ease == 1 || int_abs(gap) <= SIM_PX_PER_S(1) ? gap : gap / ease;
    }
}

static inline void movement_leave_ground(Body *body, int32_t speed) {
    body->vy = (int32_t)int_max(body->vy, speed); /* a jump never brakes a spring's throw */
    body->jumps_left--;
    body->on_ground = false;
    body->coyote_left = 0;
    body->buffer_left = 0;
}

static inline void movement_jump(const Tick *tick, Body *body) {
    if (body->buffer_left == 0) {
        return;
    }
    if (body->jumps_left == 0) {
        body->buffer_left--;
        return;
    }
    body->air_jumped = body->jumps_left < tick->movement->jumps;
    tick_emit(tick, body->air_jumped ? EVENT_DOUBLE_JUMP : EVENT_JUMP,
              body->on_ground ? body->floor : SIM_NO_SUBJECT);
    movement_leave_ground(body, tick->movement->jump_speed);
}

static inline void movement_fall(const Tick *tick, Body *body) {
    int32_t slowest = -tick->movement->top_speed.fall;
    int32_t vy = body->vy - tick->movement->gravity;
    body->vy = vy < slowest ? slowest : vy;
}

static inline void movement_land(const Tick *tick, Body *body, uint32_t floor) {
    if (!body->on_ground) {
        tick_emit(tick, EVENT_LAND, floor);
    }
    body->vy = 0;
    body->floor = floor;
    body->on_ground = true;
    body->air_jumped = false;
    body->jumps_left = tick->movement->jumps;
    body->coyote_left = 0;
}

/* Off a ledge, the ground jump lasts for the coyote time and is then spent. */
static inline void movement_stay_aloft(const Tick *tick, Body *body) {
    if (body->on_ground) {
        body->on_ground = false;
        body->coyote_left = tick->movement->coyote_ticks + 1;
    }
    if (body->coyote_left > 0 && --body->coyote_left == 0) {
        body->jumps_left--;
    }
}

/* Makes a move that collision has resolved, and feels what stopped it. `wanted_dx` is from before
 * the world's sides had their say. */
__attribute__((always_inline)) static inline void movement_finish(const Tick *tick, Body *body,
                                                                  Move move, int64_t wanted_dx) {
    body->x += move.dx;
    body->y += move.dy;

    bool blocked = move.dx != wanted_dx;
    if (blocked) {
        body->vx = 0;
        if (!body->on_wall) {
            tick_emit(tick, EVENT_WALL, move.wall ? move.wall->id : SIM_NO_SUBJECT);
        }
    }
    body->on_wall = blocked;

    if (move.surface && body->vy < 0) {
        movement_land(tick, body, move.surface->id);
        return;
    }
    if (move.surface) {
        body->vy = tick->movement->ceiling_bounces ? -body->vy : 0;
        tick_emit(tick, EVENT_BUMP, move.surface->id);
    }
    movement_stay_aloft(tick, body);
}
