/* Nine ticks in ten are plain: they only carry the body on inside its clearance, through the air,
 * along its floor or down a wall. These make such moves with no search, and a stretch of them in a
 * loop of a few additions. Like the clearance, they only save work. Private to the simulation, and
 * inline for its speed. */
#pragma once

#include "sim/clearance.h"
#include "sim/near_pieces.h"

/* In `ascent` the clearance leaves the boxes to the index. Ledges do not stop a rising body. */
static TICK_INLINE uint32_t pieces_in_flight(const Tick *tick, bool rising) {
    const SimState *state = tick->state;
    return tick->world == WORLD_PIECES
               ? state->clearance.air_boxes & ~(state->climb.pieces.ledges * rising)
               : 0;
}

static TICK_INLINE bool pieces_let_move(const Tick *tick, uint32_t boxes, int64_t x, int64_t y,
                                        int32_t dx, int32_t dy) {
    return tick->world != WORLD_PIECES ||
           near_pieces_let_move(&tick->state->climb.pieces, boxes, x, y, dx, dy);
}

/* Makes the present tick's move, if it is plain. */
static TICK_INLINE bool plain_tick_move(const Tick *tick, Body *body) {
    Clearance *clearance = &tick->state->clearance;
    if (body->on_ground) {
        int32_t dx = body->vx + clearance->carry;
        if (tick->state->tick > clearance->floor_until || body->y > clearance->fall_top ||
            !clearance_lets_walk(clearance, body->x, body->vx, 0) ||
            !pieces_let_move(tick, clearance->walk_boxes, body->x, body->y, dx, 0)) {
            return false;
        }
        clearance_note_walk(clearance, body->vx);
        movement_finish(tick, body, (Move){.dx = dx, .surface = &(Obstacle){.id = body->floor}},
                        dx);
        return true;
    }
    bool slides = body->on_wall && clearance_keeps_wall(clearance, body);
    int32_t wanted_dx = body->vx + (tick->extended ? body->wind : 0);
    int32_t dx = slides ? 0 : wanted_dx;
    uint32_t boxes = pieces_in_flight(tick, body->vy > 0);
    if (!clearance_lets_fly(clearance, body, dx) ||
        !pieces_let_move(tick, boxes, body->x, body->y, dx, body->vy)) {
        return false;
    }
    if (tick->extended && slides) {
        movement_meet_wall(tick, body, clearance->wall_side);
    }
    movement_finish(tick, body, (Move){.dx = dx, .dy = body->vy}, wanted_dx);
    return true;
}

/* The moves from that of the present tick on, for as long as the same forces act on the body. Each
 * loop starts with the body's speeds set for a move and makes it. While moves are left, it sets
 * them for the next and goes on. The state's tick and tide wait for stretch_finish(). */
typedef struct {
    Drive drive;
    uint32_t last; /* the tick of its last move */
    uint32_t left; /* moves still to make */
} Stretch;

/* False while the body has something to count down or to feel on each tick. */
static inline bool stretch_can_start(const Clearance *clearance, const Body *body) {
    return !(body->buffer_left | body->coyote_left) &&
           !(body->on_wall && (body->on_ground || clearance_keeps_wall(clearance, body)));
}

/* It goes to tick `last` at most. */
static TICK_INLINE Stretch stretch_start(const Tick *tick, Drive drive, uint32_t last) {
    const SimState *state = tick->state;
    uint32_t more = (tick->extended ? tick_min(last, drive.until) : last) - state->tick;
    if (tick->has_tide) {
        more = tick_min(more, state->climb.tide_change_tick - 1 - state->tick);
    }
    return (Stretch){drive, .last = state->tick + more, .left = more + 1};
}

/* The tick of the next move. */
static inline uint32_t stretch_now(const Stretch *stretch) {
    return stretch->last + 1 - stretch->left;
}

/* Feet above this are safe for the whole stretch. */
static TICK_INLINE int64_t stretch_high_tide(const Tick *tick, const Stretch *stretch) {
    const Climb *climb = &tick->state->climb;
    uint32_t ticks = stretch->last + 1 - tick->state->tick;
    return tick->has_tide ? climb->tide_y + (int64_t)climb->tide_speed * ticks : SIM_NO_TIDE;
}

/* Does for a rise to a new peak what the step does on each tick. `lead` is where the tide would be,
 * had the feet dragged it up level with them. */
static TICK_INLINE void stretch_note_peak(const Tick *tick, const Stretch *stretch, int32_t gravity,
                                          int64_t lead) {
    SimState *state = tick->state;
    int64_t next_pixel = SIM_PX((int64_t)state->height_px + 1);
    movement_note_peak(state, stretch_now(stretch) - 1);

    /* The last few moves may all have been within the pixel that it ends in. */
    int64_t spare = state->body.y - int_max(next_pixel, SIM_PX((int64_t)state->height_px));
    for (int32_t vy = state->body.vy + (stretch->left > 0) * gravity; spare >= vy; vy += gravity) {
        spare -= vy;
        state->height_tick--;
    }
    if (tick->has_tide) {
        /* Less what stretch_finish() will add for the moves so far. */
        Climb *climb = &state->climb;
        lead -= (int64_t)climb->tide_speed * (stretch_now(stretch) - state->tick);
        climb->tide_y = int_max(climb->tide_y, lead - climb->tide_depth);
    }
}

static TICK_INLINE void stretch_rise(const Tick *tick, Stretch *stretch) {
    SimState *state = tick->state;
    Body *body = &state->body;
    const Clearance *clearance = &state->clearance;
    int32_t wind = tick->extended ? body->wind : 0;
    int32_t gravity = movement_gravity(tick, body, true);
    int32_t tide_speed = tick->has_tide ? state->climb.tide_speed : 0;
    int64_t x = body->x;
    int64_t y = body->y;
    int64_t lead = SIM_NO_TIDE;
    int32_t vx = body->vx;
    int32_t vy = body->vy;
    uint32_t boxes = pieces_in_flight(tick, true);
    while (vy > 0 && clearance_spans(clearance, x + (vx + wind)) && y + vy <= clearance->top &&
           pieces_let_move(tick, boxes, x, y, vx + wind, vy)) {
        x += vx + wind;
        y += vy;
        lead = int_max(lead + tide_speed, y);
        if (--stretch->left == 0) {
            break;
        }
        vx = movement_run(tick, &stretch->drive, vx);
        vy -= gravity;
    }
    body->x = x;
    body->y = y;
    body->vx = vx;
    body->vy = vy;
    if (y > state->peak_y) {
        stretch_note_peak(tick, stretch, gravity, lead);
    }
}

static TICK_INLINE void stretch_fall(const Tick *tick, Stretch *stretch) {
    Body *body = &tick->state->body;
    const Clearance *clearance = &tick->state->clearance;
    int32_t wind = tick->extended ? body->wind : 0;
    int32_t gravity = movement_gravity(tick, body, false);
    int64_t low = int_max(stretch_high_tide(tick, stretch), clearance->bottom);
    int64_t x = body->x;
    int64_t y = body->y;
    int32_t vx = body->vx;
    int32_t vy = body->vy;
    uint32_t boxes = pieces_in_flight(tick, false);
    while (vy <= 0 && clearance_spans(clearance, x + (vx + wind)) && y + vy > low &&
           pieces_let_move(tick, boxes, x, y, vx + wind, vy)) {
        x += vx + wind;
        y += vy;
        if (--stretch->left == 0) {
            break;
        }
        vx = movement_run(tick, &stretch->drive, vx);
        vy = movement_pull(tick->movement, vy, gravity);
    }
    body->x = x;
    body->y = y;
    body->vx = vx;
    body->vy = vy;
}

static TICK_INLINE void stretch_run(const Tick *tick, Stretch *stretch) {
    Body *body = &tick->state->body;
    Clearance *clearance = &tick->state->clearance;
    if (tick->state->tick > clearance->floor_until) {
        return;
    }
    stretch->last = tick_min(stretch->last, clearance->floor_until);
    stretch->left = stretch->last + 1 - tick->state->tick;
    int64_t x = body->x;
    int32_t vx = body->vx;
    int32_t walked = 0;
    bool still = false;
    while (clearance_lets_walk(clearance, x, vx, walked) &&
           pieces_let_move(tick, clearance->walk_boxes, x, body->y, vx + clearance->carry, 0)) {
        x += vx + clearance->carry;
        walked += vx;
        still = vx == 0;
        if (--stretch->left == 0) {
            body->vy = 0;
            break;
        }
        vx = movement_run(tick, &stretch->drive, vx);
    }
    body->x = x;
    body->vx = vx;
    clearance_note_walk(clearance, walked);
    if (tick->extended) {
        movement_note_stop(body, still);
    }
}

/* Makes as many of the moves that are left as are plain. On the ground it can be called once. */
static TICK_INLINE void stretch_pass(const Tick *tick, Stretch *stretch) {
    const Body *body = &tick->state->body;
    if (body->y <= stretch_high_tide(tick, stretch)) {
        return;
    }
    if (body->vy > 0) {
        stretch_rise(tick, stretch);
        if (stretch->left == 0 || body->vy > 0) {
            return;
        }
    }
    if (body->y > tick->state->clearance.fall_top) {
        return;
    }
    if (body->on_ground) {
        stretch_run(tick, stretch);
    } else {
        stretch_fall(tick, stretch);
    }
}

/* If moves are left, the present tick becomes that of the first of them. */
static TICK_INLINE void stretch_finish(const Tick *tick, const Stretch *stretch) {
    SimState *state = tick->state;
    uint32_t moves = stretch_now(stretch) - state->tick;
    state->body.on_wall &= moves == 0;
    state->tick += moves - (stretch->left == 0);
    if (tick->has_tide) {
        state->climb.tide_y += (int64_t)state->climb.tide_speed * moves;
    }
}
