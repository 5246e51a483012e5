#include "sim/box_world.h"

#include "sim/clearance.h"
#include "sim/near_pieces.h"

static int64_t world_width(const Tick *tick) {
    const Level *level = tick->course->level;
    return level ? SIM_PX(level->plan.width_px) : tick->rules->view_width;
}

static inline Obstacle obstacle_of(const Tick *tick, const Body *body, const LevelBox *box,
                                   uint32_t id) {
    int64_t x = SIM_PX(box->x_px) - body->x;
    int64_t y = SIM_PX((int64_t)box->y_px) - body->y;
    return (Obstacle){.left = x - tick->movement->width,
                      .right = x + SIM_PX(box->width_px),
                      .bottom = y - tick->movement->height,
                      .top = y + SIM_PX(box->height_px),
                      .id = id,
                      .solid = !box_is_ledge(box->kind),
                      .kind = (uint8_t)box->kind,
                      .heading = (uint8_t)box->heading};
}

static inline Obstacle near_obstacle(const NearPieces *near, const Body *body, unsigned place) {
    const NearBox *box = &near->boxes[place];
    uint32_t number = near->placements[place / PIECE_MAX_VARIANT_BOXES].number;
    return (Obstacle){.left = box->left - body->x,
                      .right = box->right - body->x,
                      .bottom = near_box_above(box->bottom, body->y),
                      .top = near_box_above(box->top, body->y),
                      .id = number * PIECE_MAX_BOXES + box->index,
                      .solid = !((near->ledges >> place) & 1U),
                      .kind = box->kind,
                      .heading = box->heading};
}

static const NearPieces *pieces_around(const Tick *tick, const Body *body) {
    NearPieces *near = &tick->state->climb.pieces;
    if (body->y <= near->lowest_y || body->y >= near->highest_y) {
        near_pieces_load(near, tick->course, body->y);
    }
    return near;
}

/* A box that is near the body. */
static LevelBox box_of(const Tick *tick, uint32_t id) {
    const Placement *placements = tick->state->climb.pieces.placements;
    return tick->course->level
               ? tick->course->level->plan.boxes[id]
               : placement_box(&placements[id / PIECE_MAX_BOXES % 2], id % PIECE_MAX_BOXES);
}

/* Brings a floor that moves or crumbles up to date, and returns whether a move can touch it, or be
 * forgiven onto it. */
static TICK_INLINE bool is_in_reach(const Tick *tick, const Body *body, Obstacle *floor,
                                    Move move) {
    uint32_t now = tick->state->tick;
    if (floor->kind == BOX_MOVING) {
        LevelBox box = box_of(tick, floor->id);
        *floor = obstacle_of(tick, body, &box, floor->id);
        floor->left += box_shift(&box, now);
        floor->right += box_shift(&box, now);
    }
    return obstacle_is_in_reach(floor, move, tick->movement->corner_slack) &&
           (floor->kind != BOX_CRUMBLING || wear_age(&tick->state->wear, tick->rules, floor->id,
                                                     now) <= tick->rules->crumble_ticks);
}

static size_t gather_in_level(const Tick *tick, const Body *body, const Move *move,
                              Obstacle *found) {
    const Level *level = tick->course->level;
    uint32_t near_count = 0;
    const uint16_t *near = level_boxes_near(level, body->x, body->y, &near_count);
    size_t count = 0;
    for (uint32_t i = 0; i < near_count; i++) {
        const LevelBox *box = &level->plan.boxes[near[i]];
        if (box_is_floor(box->kind) &&
            !level_progress_removed(&tick->state->progress, box->kind, near[i])) {
            found[count] = obstacle_of(tick, body, box, near[i]);
            count += is_in_reach(tick, body, &found[count], *move);
        }
    }
    return count;
}

static TICK_INLINE size_t gather_in_tower(const Tick *tick, const Body *body, const Move *move,
                                          Obstacle *found) {
    const NearPieces *near = pieces_around(tick, body);
    int32_t slack = tick->movement->corner_slack;
    uint32_t boxes = near_pieces_within(
        near, body->x + int_min(move->dx, 0) - slack, body->x + int_max(move->dx, 0) + slack,
        body->y + int_min(move->dy, 0), body->y + int_max(move->dy, 0) + slack);
    size_t count = 0;
    for (uint32_t rest = boxes & near->floors; rest; rest &= rest - 1) {
        found[count] = near_obstacle(near, body, (unsigned)__builtin_ctz(rest));
        count += is_in_reach(tick, body, &found[count], *move);
    }
    return count;
}

/* Lists the floors that are in reach of a move: at most LEVEL_MAX_NEAR. */
static TICK_INLINE size_t gather(const Tick *tick, const Body *body, const Move *move,
                                 Obstacle *found) {
    return tick->course->level ? gather_in_level(tick, body, move, found)
                               : gather_in_tower(tick, body, move, found);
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
    collision_sweep_y(obstacles, gather(tick, &body, &probe, obstacles), 0, 0, &probe);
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
    bool goal, hurt;
    Obstacle hazard;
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
        touched->hurt = true;
        touched->hazard = *area;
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

static bool is_inside(const Obstacle *area) {
    return obstacle_spans_x(area, 0) && obstacle_spans_y(area, 0);
}

/* Lets each area that the body is in act on it, and keeps every other box out of its clearance, so
 * that no touch goes unseen. */
static void survey_level(const Tick *tick, Body *body, Touched *touched) {
    const Level *level = tick->course->level;
    Clearance clearance = {.left = body->x - body->x % LEVEL_CELL_SIZE,
                           .bottom = body->y - body->y % LEVEL_CELL_SIZE};
    clearance.right =
        int_min(clearance.left + LEVEL_CELL_SIZE, world_width(tick) - tick->movement->width);
    clearance.top = clearance.bottom + LEVEL_CELL_SIZE;

    uint32_t near_count = 0;
    const uint16_t *near = level_boxes_near(level, body->x, body->y, &near_count);
    for (uint32_t i = 0; i < near_count; i++) {
        LevelBox cover = box_cover(level->plan.boxes[near[i]]);
        if (level_progress_removed(&tick->state->progress, cover.kind, near[i])) {
            continue;
        }
        Obstacle box = obstacle_of(tick, body, &cover, near[i]);
        if (!box_is_floor(cover.kind) && is_inside(&box)) {
            enter_area(tick, body, &box, touched);
            if (box.kind == BOX_WIND) {
                clearance_confine(&clearance, body, &box);
                continue;
            }
        } else if (tick->extended && body->on_ground && box.top == 0 && box.id != body->floor) {
            /* A floor level with the body's own may be of another kind, so it must be met. */
            box.top = 1;
            box.solid = true;
        }
        clearance_exclude(&clearance, body, &box, tick->movement->corner_slack);
    }
    tick->state->clearance = body->y < 0 ? SIM_NO_CLEARANCE : clearance;
}

/* The same in the tower, where the clearance is all that the index serves, but for winds. */
static TICK_INLINE void survey_tower(const Tick *tick, Body *body, Touched *touched) {
    const NearPieces *near = pieces_around(tick, body);
    Clearance *clearance = &tick->state->clearance;
    clearance->left = 0;
    clearance->right = world_width(tick) - tick->movement->width;
    clearance->bottom = near->lowest_y;
    clearance->top = near->highest_y - 1; /* at that height, a look ahead would move the index */
    clearance->air_boxes = clearance->walk_boxes = UINT32_MAX;
    uint32_t here = near_pieces_column(near, body->x) & near_pieces_row(near, body->y);
    for (here &= body->on_ground ? UINT32_MAX : ~near->floors; here; here &= here - 1) {
        unsigned place = (unsigned)__builtin_ctz(here);
        Obstacle box = near_obstacle(near, body, place);
        if (!box_is_floor(box.kind) && is_inside(&box)) {
            enter_area(tick, body, &box, touched);
            if (box.kind == BOX_WIND) {
                clearance_confine(clearance, body, &box);
                clearance->air_boxes &= ~(1U << place);
            }
        } else if (box.id == body->floor) {
            clearance->walk_boxes = ~(1U << place);
        }
    }
    clearance->walk_boxes &= clearance->air_boxes;
}

/* Turns a wanted move into the most that can be made of it. Returns the side of the wall to kick
 * that stopped it, or 0. */
static TICK_INLINE int32_t resolve(const Tick *tick, const Body *body, Move *move,
                                   Obstacle *obstacles) {
    const Movement *movement = tick->movement;
    int64_t wanted_dx = move->dx;
    int64_t most_x = world_width(tick) - movement->width;
    move->dx = int_clamp(body->x + wanted_dx, 0, most_x) - body->x;
    Move within = {.dx = move->dx, .dy = move->dy};
    size_t count = gather(tick, body, &within, obstacles);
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
    bool opened = sim_happened(tick->events, EVENT_KEY);
    bool slides = !tick->extended || (kick_wall != 0 && body->wind == 0);
    clearance_lean_on(clearance, body, move, slides && !opened);
    if (tick->extended && slides && move.wall) {
        clearance->wall_bottom += tick->movement->height;
        clearance->wall_top -= tick->movement->height;
    } else if (tick->extended && slides && !tick->course->level) {
        clearance->wall_side = kick_wall;
        clearance->wall_bottom = clearance->bottom;
        clearance->wall_top = clearance->top;
    }
}

void box_world_move(const Tick *tick, Body *body) {
    SimState *state = tick->state;
    int64_t wanted_dx = body->vx;
    if (!body->on_ground) {
        wanted_dx += body->wind;
    } else if (body->floor_kind == BOX_MOVING) {
        wanted_dx += carry_at(tick, body, state->tick);
    }
    Obstacle floors[LEVEL_MAX_NEAR];
    Move move = {.dx = wanted_dx, .dy = body->vy};
    int32_t kick_wall = resolve(tick, body, &move, floors);
    if (kick_wall != 0) {
        movement_meet_wall(tick, body, kick_wall);
    }
    movement_finish(tick, body, move, move.slipped ? move.dx : wanted_dx);
    if (body->on_ground) {
        stand_on_floor(tick, body, move.surface);
    }

    const Level *level = tick->course->level;
    Touched touched = {0};
    body->wind = 0;
    body->in_updraft = false;
    if (level) {
        survey_level(tick, body, &touched);
    } else {
        survey_tower(tick, body, &touched);
    }
    if (body->on_ground) {
        rest_on_floor(tick, body, move);
    }
    lean_on_wall(tick, body, move, kick_wall);

    if (!level) {
        if (touched.hurt) {
            knock_back(tick, body, &touched.hazard);
        }
    } else if (touched.goal && state->progress.coins == level->coin_count) {
        tick_end_run(tick, END_GOAL);
    } else if (touched.hurt || body->y + tick->movement->height < 0) {
        if (touched.hurt) {
            tick_emit(tick, EVENT_HURT, touched.hazard.id);
        }
        lose_life(tick, body);
    }
}

bool box_world_arrives_soon(const Tick *tick, const Body *body) {
    int64_t ticks = tick->movement->patience_ticks;
    Move move = {.dx = body->vx * ticks, .dy = int_min(body->vy, 0) * ticks};
    Obstacle floors[LEVEL_MAX_NEAR];
    int32_t kick_wall = resolve(tick, body, &move, floors);
    return move.surface || (kick_wall != 0 && kick_wall != body->kick_side);
}
