#include "sim/box_world.h"

#include "sim/box_search.h"
#include "sim/clearance.h"

/* How far a clearance in the tower reaches: about one jump at full speed, and a short fall. */
enum {
    CLEARANCE_ABOVE = SIM_PX(290),
    CLEARANCE_BELOW = SIM_PX(120)
};

static int64_t world_width(const Tick *tick) {
    const Level *level = tick->course->level;
    return level ? SIM_PX(level->plan.width_px) : tick->rules->view_width;
}

/* Lists the floors that a move can touch, or be forgiven onto. */
__attribute__((always_inline)) static inline size_t gather(const Tick *tick, const Body *body,
                                                           Move move, Obstacle *found) {
    int32_t slack = tick->movement->corner_slack;
    BoxSearch search = {
        .below = -int_min(move.dy, 0), .above = int_max(move.dy, 0) + slack, .ledges = move.dy < 0};
    size_t near_count = box_search(tick, body, search, found);
    size_t count = 0;
    for (size_t i = 0; i < near_count; i++) {
        if (obstacle_is_in_reach(&found[i], move, slack)) {
            found[count++] = found[i];
        }
    }
    return count;
}

static LevelBox box_of(const Tick *tick, uint32_t id) {
    return tick->course->level
               ? tick->course->level->plan.boxes[id]
               : placement_box(&box_search_piece(tick, id / PIECE_MAX_BOXES)->placement,
                               id % PIECE_MAX_BOXES);
}

/* At the start or the last checkpoint. One in mid-air has no ground jump. */
static Body body_at_start(const Tick *tick) {
    const Level *level = tick->course->level;
    const Movement *movement = tick->movement;
    Body body = movement_body_at(movement, world_width(tick) / 2, 0);
    if (level) {
        LevelPoint start = level_spawn(&level->plan, movement, tick->state->progress.checkpoint);
        body = movement_body_at(movement, SIM_PX(start.x_px), SIM_PX(start.y_px));
    }
    Obstacle obstacles[LEVEL_MAX_NEAR];
    Move probe = {.dy = -1};
    collision_sweep_y(obstacles, gather(tick, &body, probe, obstacles), 0, 0, &probe);
    if (probe.surface) {
        body.on_ground = true;
        body.floor = probe.surface->id;
        body.floor_kind = probe.surface->kind;
    } else {
        body.jumps_left--;
    }
    body.combo_y = tick->extended ? body.y : 0;
    return body;
}

void box_world_start(const Tick *tick) {
    if (tick->course->level) {
        tick->state->progress = (LevelProgress){0};
    }
    tick->state->body = body_at_start(tick);
}

/* What the pit does, and a hazard in a level. */
static void lose_life(const Tick *tick, Body *body) {
    tick->state->clearance = SIM_NO_CLEARANCE;
    if (tick->course->level->plan.pit == PIT_LOSE) {
        tick_end_run(tick, END_FELL);
        return;
    }
    tick->state->wear = (Wear){0};
    Body fresh = body_at_start(tick);
    fresh.keys = body->keys; /* a jump that is still held is no fresh press */
    fresh.facing_left = body->facing_left;
    *body = fresh;
    tick_emit(tick, EVENT_RESPAWN, SIM_NO_SUBJECT);
}

static void take(const Tick *tick, uint32_t number, BoxKind kind) {
    LevelProgress *progress = &tick->state->progress;
    progress->taken[number / 64] |= UINT64_C(1) << (number % 64);
    if (kind == BOX_COIN) {
        progress->coins++;
        tick->state->score += tick->rules->coin_score;
    } else {
        progress->has_key = true;
    }
    tick_emit(tick, kind == BOX_COIN ? EVENT_COIN : EVENT_KEY, number);
}

/* What a hazard does in the tower. The runner is then immune for longer than it is helpless, so
 * that no hazard can hold it. */
static void knock_back(const Tick *tick, Body *body, const Obstacle *hazard) {
    const BoxRules *figures = &tick->rules->boxes;
    uint32_t now = tick->state->tick;
    if (now <= body->hurt_until) {
        return;
    }
    body->vx = hazard->left + hazard->right > 0 ? -figures->knock_speed : figures->knock_speed;
    body->vy = (int32_t)int_min(body->vy, 0);
    if (body->on_ground) {
        movement_leave_ground(body, figures->knock_rise);
    } else if (hazard->bottom + hazard->top < 0) {
        body->vy = figures->knock_rise;
    }
    body->thrown = true;
    body->combo = 0;
    body->wall_until = 0;
    body->coast_until = now + figures->coast_ticks;
    body->hurt_until = now + figures->hurt_ticks;
    tick_emit(tick, EVENT_HURT, hazard->id);
}

static void boost(const Tick *tick, Body *body, const Obstacle *booster) {
    const BoxRules *figures = &tick->rules->boxes;
    int32_t sign = heading_sign(booster->heading);
    uint32_t until = tick->state->tick + figures->coast_ticks;
    if (body->boost_until + 1 != until) {
        tick_emit(tick, EVENT_BOOST, booster->id);
    }
    body->vx = sign * figures->boost_speed;
    body->coast_until = body->boost_until = until;
}

/* Starts a box's wear, and returns whether it was whole. */
static bool wear_out(const Tick *tick, uint32_t id) {
    Wear *wear = &tick->state->wear;
    if (wear_age(wear, tick->rules, id, tick->state->tick) > 0) {
        return false;
    }
    wear->marks[wear->count++ % WEAR_MAX_BOXES] = (WearMark){id, tick->state->tick};
    return true;
}

/* What decides a level, once all areas have acted. */
typedef struct {
    bool goal;
    const Obstacle *hazard;
} Touched;

static void enter_area(const Tick *tick, Body *body, const Obstacle *area, Touched *touched) {
    SimState *state = tick->state;
    switch (area->kind) {
    case BOX_COIN:
    case BOX_KEY:
        take(tick, area->id, area->kind);
        break;
    case BOX_GOAL:
        touched->goal = true;
        break;
    case BOX_HAZARD:
        touched->hazard = area;
        break;
    case BOX_CHECKPOINT:
        if (state->progress.checkpoint != area->id + 1) {
            state->progress.checkpoint = area->id + 1;
            tick_emit(tick, EVENT_CHECKPOINT, area->id);
        }
        break;
    case BOX_BOOSTER:
        boost(tick, body, area);
        break;
    case BOX_WIND:
        if (area->heading == HEADING_UP) {
            body->in_updraft = true;
        } else {
            body->wind = heading_sign(area->heading) * tick->rules->boxes.wind_speed;
        }
        break;
    case BOX_ORB:
        if (body->jumps_left == 0 && wear_out(tick, area->id)) {
            body->jumps_left = 1;
            tick_emit(tick, EVENT_ORB, area->id);
        }
        break;
    }
}

/* Sets off the floor that the body has come to rest on. */
static void stand_on_floor(const Tick *tick, Body *body, const Obstacle *floor) {
    body->floor_kind = floor->kind;
    if (floor->kind == BOX_SPRING) {
        movement_leave_ground(body, tick->movement->spring_speed);
        body->thrown = true;
        tick_emit(tick, EVENT_SPRING, floor->id);
    } else if (floor->kind == BOX_CRUMBLING && wear_out(tick, floor->id)) {
        tick_emit(tick, EVENT_CRUMBLE, floor->id);
    }
}

/* How far the floor takes the body along on a tick. */
static int32_t carry_at(const Tick *tick, const Body *body, uint32_t when) {
    LevelBox floor = box_of(tick, body->floor);
    return box_shift(&floor, when) - box_shift(&floor, when - 1);
}

static void rest_on_floor(const Tick *tick, const Body *body, Move move) {
    Obstacle floor = {.left = move.surface->left - move.dx, .right = move.surface->right - move.dx};
    uint32_t now = tick->state->tick;
    uint32_t until = UINT32_MAX;
    int32_t carry = 0;
    if (move.surface->kind == BOX_CRUMBLING) {
        until = now + tick->rules->crumble_ticks -
                wear_age(&tick->state->wear, tick->rules, body->floor, now);
    } else if (move.surface->kind == BOX_MOVING) {
        carry = carry_at(tick, body, now + 1);
        until = now + BOX_SWING_TICKS - now % BOX_SWING_TICKS;
    }
    clearance_rest_on(&tick->state->clearance, &floor, carry, until);
}

/* All that a search around the body covers. In the tower, it is only the way that the body goes. */
static Clearance open_space(const Tick *tick, const Body *body, bool rising) {
    Clearance space = {.right = world_width(tick) - tick->movement->width,
                       .bottom = body->y - (rising ? 0 : CLEARANCE_BELOW),
                       .top = body->y + (rising ? CLEARANCE_ABOVE : 0),
                       .least_vy = rising ? 0 : INT32_MIN};
    if (tick->course->level) {
        if (body->y < 0) {
            return SIM_NO_CLEARANCE;
        }
        space.left = body->x - body->x % LEVEL_CELL_SIZE;
        space.right = int_min(space.left + LEVEL_CELL_SIZE, space.right);
        space.bottom = body->y - body->y % LEVEL_CELL_SIZE;
        space.top = space.bottom + LEVEL_CELL_SIZE;
    }
    return space;
}

/* Lets each area that the body is in act on it, and keeps every other box out of its clearance, so
 * that no touch goes unseen. `near` is room to work in. */
static Touched survey(const Tick *tick, Body *body, Obstacle *near) {
    bool rising = tick->extended && body->vy >= 0;
    Clearance clearance = open_space(tick, body, rising);
    BoxSearch search = {body->y - clearance.bottom, clearance.top - body->y, .ledges = !rising,
                        .for_clearance = true};
    size_t count = box_search(tick, body, search, near);
    Touched touched = {0};
    body->wind = 0;
    body->in_updraft = false;
    for (Obstacle *box = near; box < near + count; box++) {
        if (!box_is_floor(box->kind) && obstacle_spans_x(box, 0) && obstacle_spans_y(box, 0)) {
            enter_area(tick, body, box, &touched);
            if (box->kind == BOX_WIND) {
                clearance_confine(&clearance, body, box);
                continue;
            }
        } else if (rising && body->on_ground && box->top == 0 && box->id != body->floor) {
            /* A floor level with the body's own may be of another kind, so it must be met. */
            box->top = 1;
            box->solid = true;
        } else if (rising && !box->solid) {
            continue;
        }
        clearance_exclude(&clearance, body, box, tick->movement->corner_slack);
    }
    tick->state->clearance = clearance;
    return touched;
}

/* Makes the most of a wanted move, and notes which way a wall to kick stopped it, if one did. */
__attribute__((always_inline)) static inline Move
resolve(const Tick *tick, const Body *body, Move wanted, Obstacle *obstacles, int32_t *kick_wall) {
    const Movement *movement = tick->movement;
    int64_t most_x = world_width(tick) - movement->width;
    Move within = {.dx = int_clamp(body->x + wanted.dx, 0, most_x) - body->x, .dy = wanted.dy};
    Move move = within;
    size_t count = gather(tick, body, within, obstacles);
    if (count > 0) {
        move = collision_resolve(obstacles, count, within);
        if (movement->corner_slack > 0 &&
            (move.wall || (move.surface != NULL) != (within.dy < 0))) {
            Leeway leeway = {movement->corner_slack, -body->x, most_x - body->x};
            move = collision_forgive(obstacles, count, within, move, leeway);
        }
    }
    /* A level's sides still stop a body above its top, but are no way to climb on for ever. */
    const Level *level = tick->course->level;
    *kick_wall = 0;
    if (move.dx != wanted.dx && !move.slipped && movement->kick_ticks > 0 &&
        (move.wall ? collision_is_tall_wall(obstacles, count, move, movement->height)
                   : !level || body->y < SIM_PX(level->plan.height_px))) {
        *kick_wall = wanted.dx > 0 ? 1 : -1;
    }
    return move;
}

void box_world_move(const Tick *tick, Body *body) {
    SimState *state = tick->state;
    Move wanted = {.dx = body->vx, .dy = body->vy};
    if (!body->on_ground) {
        wanted.dx += body->wind;
    } else if (body->floor_kind == BOX_MOVING) {
        wanted.dx += carry_at(tick, body, state->tick);
    }
    Obstacle floors[LEVEL_MAX_NEAR];
    int32_t kick_wall;
    Move move = resolve(tick, body, wanted, floors, &kick_wall);
    if (kick_wall != 0) {
        movement_meet_wall(tick, body, kick_wall);
    }
    movement_finish(tick, body, move, move.slipped ? move.dx : wanted.dx);
    if (body->on_ground) {
        stand_on_floor(tick, body, move.surface);
    }

    Obstacle near[LEVEL_MAX_NEAR];
    Touched touched = survey(tick, body, near);
    if (body->on_ground) {
        rest_on_floor(tick, body, move);
    }
    /* A key may have just opened the wall. */
    clearance_lean_on(&state->clearance, body, move, !sim_happened(tick->events, EVENT_KEY));

    const Level *level = tick->course->level;
    if (!level) {
        if (touched.hazard) {
            knock_back(tick, body, touched.hazard);
        }
    } else if (touched.goal && state->progress.coins == level->coin_count) {
        tick_end_run(tick, END_GOAL);
    } else if (touched.hazard || body->y + tick->movement->height < 0) {
        if (touched.hazard) {
            tick_emit(tick, EVENT_HURT, touched.hazard->id);
        }
        lose_life(tick, body);
    }
}

bool box_world_arrives_soon(Tick tick, const Body *body) {
    int64_t ticks = tick.movement->patience_ticks;
    Move wanted = {.dx = body->vx * ticks, .dy = int_min(body->vy, 0) * ticks};
    if (clearance_fly(&tick.state->clearance, body->x + wanted.dx, body->y + wanted.dy, body->vy)) {
        return false;
    }
    Obstacle floors[LEVEL_MAX_NEAR];
    int32_t kick_wall;
    Move move = resolve(&tick, body, wanted, floors, &kick_wall);
    return move.surface || (kick_wall != 0 && kick_wall != body->kick_side);
}
