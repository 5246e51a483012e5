#include "sim/level_world.h"

#include "sim/clearance.h"

static Obstacle obstacle_of(const Tick *tick, const Body *body, uint32_t number) {
    const LevelBox *box = &tick->course->level->plan.boxes[number];
    int64_t x = SIM_PX(box->x_px) - body->x;
    int64_t y = SIM_PX(box->y_px) - body->y;
    return (Obstacle){.left = x - tick->movement->width,
                      .right = x + SIM_PX(box->width_px),
                      .bottom = y - tick->movement->height,
                      .top = y + SIM_PX(box->height_px),
                      .id = number,
                      .solid = box->kind != BOX_ONEWAY};
}

/* False once it has been picked up or opened. */
static bool is_there(const Tick *tick, uint32_t number) {
    BoxKind kind = tick->course->level->plan.boxes[number].kind;
    const LevelProgress *progress = &tick->state->progress;
    return kind <= BOX_KEY ? !level_progress_has(progress, number)
                           : kind != BOX_DOOR || !progress->has_key;
}

size_t level_world_gather(const Tick *tick, const Body *body, Move move, Obstacle *found) {
    const Level *level = tick->course->level;
    uint32_t near_count = 0;
    const uint16_t *near = level_boxes_near(level, body->x, body->y, &near_count);
    size_t count = 0;
    for (uint32_t i = 0; i < near_count; i++) {
        BoxKind kind = level->plan.boxes[near[i]].kind;
        if (kind > BOX_KEY && kind != BOX_GOAL && is_there(tick, near[i])) {
            found[count] = obstacle_of(tick, body, near[i]);
            count += obstacle_is_in_reach(&found[count], move);
        }
    }
    return count;
}

/* A start in mid-air has no ground jump. */
static Body body_at_start(const Tick *tick) {
    const LevelPlan *plan = &tick->course->level->plan;
    Body body =
        movement_body_at(tick->movement, SIM_PX(plan->start_x_px), SIM_PX(plan->start_y_px));

    Obstacle obstacles[LEVEL_MAX_NEAR];
    Move probe = {.dy = -1};
    collision_sweep_y(obstacles, level_world_gather(tick, &body, probe, obstacles), 0, 0, &probe);
    if (probe.surface) {
        body.on_ground = true;
        body.floor = probe.surface->id;
    } else {
        body.jumps_left--;
    }
    return body;
}

void level_world_start(const Tick *tick) {
    tick->state->progress = (LevelProgress){0};
    tick->state->body = body_at_start(tick);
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

static bool touches(const Tick *tick, const Body *body, uint32_t number) {
    Obstacle box = obstacle_of(tick, body, number);
    return obstacle_spans_x(&box, 0) && obstacle_spans_y(&box, 0);
}

/* Takes what the body touches, and returns whether it touches a goal. */
static bool collect(const Tick *tick, const Body *body) {
    const Level *level = tick->course->level;
    uint32_t near_count = 0;
    const uint16_t *near = level_boxes_near(level, body->x, body->y, &near_count);
    bool at_goal = false;
    for (uint32_t i = 0; i < near_count; i++) {
        BoxKind kind = level->plan.boxes[near[i]].kind;
        if (kind == BOX_GOAL) {
            at_goal |= touches(tick, body, near[i]);
        } else if (kind <= BOX_KEY && is_there(tick, near[i]) && touches(tick, body, near[i])) {
            take(tick, near[i], kind);
        }
    }
    return at_goal;
}

/* What is left to pick up counts as an obstacle, as does the goal, so that no touch goes unseen. */
static Clearance survey(const Tick *tick, const Body *body) {
    const Level *level = tick->course->level;
    int64_t left = body->x - body->x % LEVEL_CELL_SIZE;
    int64_t bottom = body->y - body->y % LEVEL_CELL_SIZE;
    if (body->y < 0) {
        return SIM_NO_CLEARANCE;
    }
    Clearance clearance = {.left = left,
                           .right = int_min(left + LEVEL_CELL_SIZE,
                                            SIM_PX(level->plan.width_px) - tick->movement->width),
                           .bottom = bottom,
                           .top = bottom + LEVEL_CELL_SIZE};

    uint32_t near_count = 0;
    const uint16_t *near = level_boxes_near(level, body->x, body->y, &near_count);
    for (uint32_t i = 0; i < near_count; i++) {
        if (is_there(tick, near[i])) {
            Obstacle obstacle = obstacle_of(tick, body, near[i]);
            clearance_exclude(&clearance, body, &obstacle);
            if (body->on_ground && near[i] == body->floor) {
                clearance_rest_on(&clearance, &obstacle, 0, UINT32_MAX);
            }
        }
    }
    return clearance;
}

void level_world_touch(const Tick *tick, Body *body) {
    const Level *level = tick->course->level;
    bool in_pit = body->y + tick->movement->height < 0;
    if (collect(tick, body) && tick->state->progress.coins == level->coin_count) {
        tick_end_run(tick, END_GOAL);
    } else if (in_pit && level->plan.pit == PIT_LOSE) {
        tick_end_run(tick, END_FELL);
    } else if (in_pit) {
        Body fresh = body_at_start(tick);
        fresh.keys = body->keys; /* a jump that is still held is no fresh press */
        fresh.facing_left = body->facing_left;
        *body = fresh;
        tick_emit(tick, EVENT_RESPAWN, SIM_NO_SUBJECT);
    }
    tick->state->clearance = survey(tick, body);
}
