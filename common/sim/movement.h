/* How a body runs, jumps and lands, for every movement profile. Private to the simulation, and
 * inline for its speed. */
#pragma once

#include "sim/collision.h"

/* For the parts of a tick, so that each is compiled with what its caller knows of the Tick. A build
 * for size, as the browser's is, keeps one copy instead. */
#ifdef __OPTIMIZE_SIZE__
#define TICK_INLINE inline
#else
#define TICK_INLINE __attribute__((always_inline)) inline
#endif

typedef enum {
    WORLD_PLATFORMS, /* of `classic` and `rush`. The others are of boxes */
    WORLD_LEVEL,
    WORLD_PIECES /* of `ascent` */
} WorldKind;

/* What each part of a tick is given. */
typedef struct {
    SimState *state;
    const SimCourse *course;
    const Rules *rules;
    const Movement *movement;
    SimEvents *events;
    bool has_tide;
    /* The step is compiled for each case of these, so that none pays for what it lacks. */
    bool extended; /* as in the rules */
    WorldKind world;
} Tick;

static inline uint32_t tick_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline void tick_emit(const Tick *tick, SimEvent event, uint32_t subject) {
    tick->events->happened |= 1U << event;
    tick->events->subjects[event] = subject;
}

static inline void tick_end_run(const Tick *tick, SimEnd end) {
    tick->state->end = end;
    tick_emit(tick, EVENT_END, SIM_NO_SUBJECT);
}

/* For feet that are where they are on tick `now`. It has no branch, as none would be predicted. */
static inline void movement_note_peak(SimState *state, uint32_t now) {
    state->peak_y = int_max(state->peak_y, state->body.y);
    int32_t height_px = (int32_t)((uint64_t)state->peak_y / SIM_UNITS_PER_PX);
    state->height_tick += (height_px > state->height_px) * (now - state->height_tick);
    state->height_px = height_px;
}

static inline Body movement_body_at(const Movement *movement, int64_t middle_x, int64_t y) {
    return (Body){.x = middle_x - movement->width / 2, .y = y, .jumps_left = movement->jumps};
}

/* Takes in keys that will be held for a while, and returns their direction: -1, 0 or 1. A fresh
 * press of jump is good for its own tick and for the buffer time after it. */
static inline int32_t movement_read_keys(const Movement *movement, Body *body, SimKeys keys) {
    static const int32_t directions[] = {
        [KEYS_LEFT] = -1, [KEYS_RIGHT] = 1, [KEYS_LEFT | KEYS_RIGHT] = -1};
    int32_t direction = directions[keys & (KEYS_LEFT | KEYS_RIGHT)];
    body->facing_left = (direction < 0) | (body->facing_left & (direction == 0));
    bool pressed = keys & ~body->keys & KEYS_JUMP;
    int32_t fresh = pressed * (movement->buffer_ticks + 1);
    body->buffer_left = (uint8_t)int_max(body->buffer_left, fresh);
    body->keys = keys;
    return direction;
}

/* True if the keys have no say in its speed on tick `now`. */
static inline bool movement_coasts(const Movement *movement, const Body *body, int32_t direction,
                                   uint32_t now) {
    return now <= body->coast_until && (movement->grip == 0 || body->vx * direction <= 0);
}

/* What the keys do to the sideways speed on each tick, while they and the footing stay the same. */
typedef struct {
    int32_t direction;
    int32_t grip, gain; /* both 0 while it coasts */
    int32_t ease;       /* stands in for them, unless it is 0 */
    uint32_t until;     /* the last tick for which this holds */
} Drive;

/* The drive from tick `now` on. */
static TICK_INLINE Drive movement_drive(const Tick *tick, const Body *body, int32_t direction,
                                        uint32_t now) {
    const Movement *movement = tick->movement;
    if (tick->extended && movement_coasts(movement, body, direction, now)) {
        return (Drive){direction, .until = body->coast_until};
    }
    if (tick->extended && body->floor_kind == BOX_ICE && body->on_ground) {
        int32_t grip = tick->rules->boxes.ice_grip;
        return (Drive){direction, grip, grip, .until = UINT32_MAX};
    }
    return (Drive){direction, movement->grip, movement->sprint_gain, movement->ease, UINT32_MAX};
}

/* The sideways speed one tick after `vx`. */
static TICK_INLINE int32_t movement_run(const Tick *tick, const Drive *drive, int32_t vx) {
    const Movement *movement = tick->movement;
    int32_t cruise = drive->direction * movement->run_speed;
    if (!tick->extended || (tick->world == WORLD_LEVEL && drive->ease > 0)) {
        /* A share of the gap would never arrive, so the last pixel a second goes at once. */
        int32_t gap = cruise - vx;
        bool at_once =
            tick->world == WORLD_PLATFORMS || drive->ease == 1 || int_abs(gap) <= SIM_PX_PER_S(1);
        return at_once ? cruise : vx + gap / drive->ease;
    }
    /* Grip closes the gap to the cruise, and from there gain closes the gap to the sprint. */
    int32_t sprint = drive->direction * movement->sprint_speed;
    bool sprints = vx * drive->direction >= movement->run_speed;
    return sprints ? int_approach(vx, sprint, drive->gain) : int_approach(vx, cruise, drive->grip);
}

static inline void movement_leave_ground(Body *body, int32_t speed) {
    body->vy = (int32_t)int_max(body->vy, speed); /* a jump never brakes a spring's throw */
    body->jumps_left--;
    body->on_ground = false;
    body->coyote_left = 0;
    body->buffer_left = 0;
}

/* Counts a landing or a kick. */
static inline void movement_count_combo(Body *body) {
    body->combo = body->y > body->combo_y ? (uint16_t)int_min(body->combo + 1, UINT16_MAX) : 0;
    body->combo_y = body->y;
}

/* Notes a wall that can be kicked, before it takes the body's speed. */
static inline void movement_meet_wall(const Tick *tick, Body *body, int32_t side) {
    uint32_t now = tick->state->tick;
    body->wall_until = now + tick->movement->kick_ticks;
    if (side != body->wall_side || now > body->wall_speed_until ||
        body->vx * side > body->wall_speed) {
        body->wall_side = (int8_t)side;
        body->wall_speed = body->vx * side;
        body->wall_speed_until = body->wall_until;
    }
}

typedef enum {
    JUMP_NONE,
    JUMP_GROUND,
    JUMP_KICK,
    JUMP_AIR
} Jump;

/* What a press of jump would do now. */
static inline Jump movement_choose_jump(const Tick *tick, const Body *body) {
    const Movement *movement = tick->movement;
    bool grounded = body->jumps_left == movement->jumps;
    if (tick->extended && tick->state->tick <= body->wall_until &&
        body->wall_side != body->kick_side) {
        /* From the ground, only a runner who has turned away means to kick. */
        SimKeys away = body->wall_side > 0 ? KEYS_LEFT : KEYS_RIGHT;
        if (!grounded || (body->keys & (KEYS_LEFT | KEYS_RIGHT)) == away) {
            return JUMP_KICK;
        }
    }
    if (grounded) {
        return JUMP_GROUND;
    }
    bool wasted = tick->extended && body->vy >= movement->air_jump_speed;
    return body->jumps_left > 0 && !wasted ? JUMP_AIR : JUMP_NONE;
}

/* Speed is height. */
static inline int32_t movement_jump_speed(const Movement *movement, int32_t vx) {
    int32_t over = (int32_t)int_max(int_abs(vx) - movement->run_speed, 0);
    return movement->jump_speed + over * movement->jump_bonus / 4;
}

static TICK_INLINE void movement_kick(const Tick *tick, Body *body) {
    const Movement *movement = tick->movement;
    uint32_t now = tick->state->tick;
    int32_t arrival = now <= body->wall_speed_until ? body->wall_speed : 0;
    body->vx = -body->wall_side * (int32_t)int_max(arrival, movement->run_speed);
    /* It spends the ground jump, if that is left, and never the double jump. */
    body->jumps_left = (uint8_t)int_min(body->jumps_left + 1, movement->jumps);
    movement_leave_ground(body, movement_jump_speed(movement, body->vx));
    body->kick_side = body->wall_side;
    body->coast_until = now + movement->kick_coast_ticks;
    movement_count_combo(body);
    tick_emit(tick, EVENT_KICK, SIM_NO_SUBJECT);
}

/* Acts on a press that is in the buffer. */
static TICK_INLINE void movement_jump(const Tick *tick, Body *body, Jump jump) {
    const Movement *movement = tick->movement;
    if (jump == JUMP_NONE) {
        body->buffer_left--;
        return;
    }
    body->air_jumped = jump == JUMP_AIR;
    body->thrown = false;
    if (jump == JUMP_KICK) {
        movement_kick(tick, body);
    } else if (jump == JUMP_AIR) {
        tick_emit(tick, EVENT_DOUBLE_JUMP, SIM_NO_SUBJECT);
        movement_leave_ground(body, movement->air_jump_speed);
        if (tick->extended) {
            body->vx = (int32_t)int_clamp(body->vx, -movement->run_speed, movement->run_speed);
            body->coast_until = 0;
        }
    } else {
        tick_emit(tick, EVENT_JUMP, body->on_ground ? body->floor : SIM_NO_SUBJECT);
        movement_leave_ground(body, tick->extended ? movement_jump_speed(movement, body->vx)
                                                   : movement->jump_speed);
    }
}

static TICK_INLINE int32_t movement_gravity(const Tick *tick, const Body *body, bool rising) {
    const Movement *movement = tick->movement;
    if (!tick->extended) {
        return movement->gravity;
    }
    int32_t cut = rising & !(body->keys & KEYS_JUMP) & !body->thrown;
    return (movement->gravity + cut * movement->cut_gravity) >> body->in_updraft;
}

/* The upward speed that a tick of `gravity` leaves. */
static inline int32_t movement_pull(const Movement *movement, int32_t vy, int32_t gravity) {
    int32_t slowest = -movement->top_speed.fall;
    return vy - gravity < slowest ? slowest : vy - gravity;
}

static TICK_INLINE void movement_fall(const Tick *tick, Body *body) {
    body->vy = movement_pull(tick->movement, body->vy, movement_gravity(tick, body, body->vy > 0));
}

/* On the ground, being `still` ends the combo, unless it is only turning round. */
static inline void movement_note_stop(Body *body, bool still) {
    bool stopped = still & (body->on_wall | !(body->keys & (KEYS_LEFT | KEYS_RIGHT)));
    body->combo = stopped ? 0 : body->combo;
}

static inline void movement_land(const Tick *tick, Body *body, uint32_t floor) {
    if (!body->on_ground) {
        tick_emit(tick, EVENT_LAND, floor);
    }
    if (tick->extended && !body->on_ground) {
        movement_count_combo(body);
        body->kick_side = 0;
        body->coast_until = body->boost_until; /* a floor gives control back, but for a boost */
    } else if (tick->extended) {
        movement_note_stop(body, body->vx == 0);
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
static TICK_INLINE void movement_finish(const Tick *tick, Body *body, Move move,
                                        int64_t wanted_dx) {
    body->x += move.dx;
    body->y += move.dy;

    bool blocked = move.dx != wanted_dx;
    if (blocked) {
        /* Wind or a moving floor may press it to a wall that it is already leaving. */
        if (!tick->extended || body->vx * wanted_dx > 0) {
            body->vx = 0;
            body->coast_until = 0;
        }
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
