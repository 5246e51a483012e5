#include "sim/box_world.h"

#include "sim/box_search.h"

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
    collision_sweep_y(obstacles, box_search_ahead(tick, &body, probe, obstacles), 0, 0, &probe);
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
        tick->state->clearance = SIM_NO_CLEARANCE; /* its floor or its wall may be a door */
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
    bool goal, hurt;
    Obstacle hazard;
} Fate;

/* Returns true if staying in the area can do nothing more. */
static bool enter_area(const Tick *tick, Body *body, const Obstacle *area, Fate *fate) {
    SimState *state = tick->state;
    switch (area->kind) {
    case BOX_COIN:
    case BOX_KEY:
        take(tick, area->id, area->kind);
        break;
    case BOX_GOAL:
        fate->goal = true;
        return true;
    case BOX_HAZARD:
        fate->hurt = true;
        fate->hazard = *area;
        break;
    case BOX_CHECKPOINT:
        if (state->progress.checkpoint == area->id + 1) {
            return true;
        }
        state->progress.checkpoint = area->id + 1;
        tick_emit(tick, EVENT_CHECKPOINT, area->id);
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
        return true;
    case BOX_ORB:
        if (body->jumps_left == 0 && wear_out(tick, area->id)) {
            body->jumps_left = 1;
            tick_emit(tick, EVENT_ORB, area->id);
        }
        break;
    }
    return false;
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

static void rest_on_floor(const Tick *tick, const Body *body, Move move) {
    Obstacle floor = {.left = move.surface->left - move.dx, .right = move.surface->right - move.dx};
    uint32_t now = tick->state->tick;
    uint32_t until = UINT32_MAX;
    int32_t carry = 0;
    if (move.surface->kind == BOX_CRUMBLING) {
        until = now + tick->rules->crumble_ticks -
                wear_age(&tick->state->wear, tick->rules, body->floor, now);
    } else if (move.surface->kind == BOX_MOVING) {
        carry = box_search_carry(tick, body, now + 1);
        until = now + BOX_SWING_TICKS - now % BOX_SWING_TICKS;
    }
    clearance_rest_on(&tick->state->clearance, &floor, carry, until);
}

static bool is_inside(const Obstacle *area) {
    return obstacle_spans_x(area, 0) && obstacle_spans_y(area, 0);
}

/* Lets each area that the body is now in act on it. Its clearance then keeps out every box that
 * could do something new, and lets in its `floor` and the areas that could not. */
static TICK_INLINE void enter_areas(const Tick *tick, Body *body, const Search *search,
                                    const Obstacle *floor, Fate *fate) {
    Clearance *clearance = &tick->state->clearance;
    const Level *level = tick->course->level;
    for (size_t i = 0; i < search->near_count; i++) {
        unsigned place = search->near[i];
        const Hitbox *near = &box_search_hitboxes(tick)[place];
        if (floor && level && place == floor->id) {
            continue;
        }
        if (!box_is_floor(near->kind) && !box_search_is_removed(tick, place)) {
            Obstacle area = box_search_obstacle(tick, body, place);
            if (is_inside(&area) && enter_area(tick, body, &area, fate)) {
                clearance_confine(clearance, body, &area);
                clearance->air_boxes &= level ? 0 : ~(1U << place);
                continue;
            }
        }
        if (level && !box_search_is_removed(tick, place)) {
            clearance_exclude(clearance, body, near);
        }
    }
    if (floor && level) {
        clearance->bottom = body->y;
    } else if (floor) {
        clearance->walk_boxes = clearance->air_boxes & ~(1U << floor->place);
    }
}

/* Turns a move that is within the sides into the most that can be made of it. Returns the side of
 * the wall to kick that kept it from `wanted_dx`, or 0. */
static TICK_INLINE int32_t resolve(const Tick *tick, const Body *body, Move *move,
                                   int64_t wanted_dx, const Obstacle *obstacles, size_t count) {
    const Movement *movement = tick->movement;
    int64_t most_x = world_width(tick) - movement->width;
    Move within = {.dx = move->dx, .dy = move->dy};
    if (count > 0) {
        collision_resolve(obstacles, count, move);
        if (movement->corner_slack > 0 &&
            (move->wall || (move->surface != NULL) != (within.dy < 0))) {
            Leeway leeway = {movement->corner_slack, -body->x, most_x - body->x};
            collision_forgive(obstacles, count, &within, move, &leeway);
        }
    }
    if (move->dx == wanted_dx || move->slipped || movement->kick_ticks == 0) {
        return 0;
    }
    /* A level's sides still stop a body above its top, but are no way to climb on for ever. */
    const Level *level = tick->course->level;
    bool kickable = move->wall ? collision_is_tall_wall(obstacles, count, move, movement->height)
                               : !level || body->y < SIM_PX(level->plan.height_px);
    return !kickable ? 0 : wanted_dx > 0 ? 1 : -1;
}

/* Under extended rules a body slides without a search only where the wall can be kicked. */
static void lean_on_wall(const Tick *tick, const Body *body, Move move, int32_t kick_wall) {
    Clearance *clearance = &tick->state->clearance;
    bool slides = !tick->extended || (kick_wall != 0 && body->wind == 0);
    clearance_lean_on(clearance, body, move, slides);
    if (tick->extended && slides && move.wall) {
        clearance->wall_bottom += tick->movement->height;
        clearance->wall_top -= tick->movement->height;
    } else if (tick->extended && slides && !tick->course->level) {
        clearance->wall_side = kick_wall;
        clearance->wall_bottom = clearance->bottom;
        clearance->wall_top = clearance->top;
    }
}

void box_world_move(const Tick *tick, Body *body, const Search *search) {
    SimState *state = tick->state;
    int64_t wanted_dx = search->wanted_dx;
    Move move = {.dx = search->dx, .dy = body->vy};
    int32_t kick_wall = resolve(tick, body, &move, wanted_dx, search->floors, search->floor_count);
    if (kick_wall != 0) {
        movement_meet_wall(tick, body, kick_wall);
    }
    movement_finish(tick, body, move, move.slipped ? move.dx : wanted_dx);
    const Obstacle *floor = body->on_ground ? move.surface : NULL;
    if (floor) {
        stand_on_floor(tick, body, floor);
    }

    const Level *level = tick->course->level;
    Fate fate = {0};
    body->wind = 0;
    body->in_updraft = false;
    enter_areas(tick, body, search, floor, &fate);
    if (body->on_ground) {
        rest_on_floor(tick, body, move);
    }
    lean_on_wall(tick, body, move, kick_wall);

    if (!level) {
        if (fate.hurt) {
            knock_back(tick, body, &fate.hazard);
        }
    } else if (fate.goal && state->progress.coins == level->coin_count) {
        tick_end_run(tick, END_GOAL);
    } else if (fate.hurt || body->y + tick->movement->height < 0) {
        if (fate.hurt) {
            tick_emit(tick, EVENT_HURT, fate.hazard.id);
        }
        lose_life(tick, body);
    }
}

bool box_world_arrives_soon(const Tick *tick, const Body *body) {
    int64_t ticks = tick->movement->patience_ticks;
    Move move = {.dx = world_allow_dx(tick, body, body->vx * ticks),
                 .dy = int_min(body->vy, 0) * ticks};
    Obstacle floors[LEVEL_MAX_NEAR];
    size_t count = box_search_ahead(tick, body, move, floors);
    int32_t kick_wall = resolve(tick, body, &move, body->vx * ticks, floors, count);
    return move.surface || (kick_wall != 0 && kick_wall != body->kick_side);
}
