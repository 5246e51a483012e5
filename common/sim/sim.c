#include "sim/sim.h"

#include "sim/clearance.h"
#include "sim/climb.h"
#include "sim/level_world.h"

void sim_start(SimState *state, const SimCourse *course) {
    *state = (SimState){.clearance = SIM_NO_CLEARANCE};
    if (course->level) {
        level_world_start(&(Tick){state, course, course->rules, sim_movement(course), NULL, false});
    } else {
        climb_start(state, course);
    }
    state->peak_y = state->body.y;
    state->height_px = (int32_t)(state->body.y / SIM_UNITS_PER_PX);
}

/* Out of line, with its own copy of the tick, so that the usual case stays in registers. */
__attribute__((noinline)) static void move_among_obstacles(Tick own, Body *body) {
    const Tick *tick = &own;
    const Level *level = tick->course->level;
    int64_t world_width = level ? SIM_PX(level->plan.width_px) : tick->rules->view_width;
    int64_t wanted_dx = body->vx + (level ? 0 : climb_carry(tick, body));
    int64_t x = int_clamp(body->x + wanted_dx, 0, world_width - tick->movement->width);
    Move move = {.dx = x - body->x, .dy = body->vy};

    Obstacle obstacles[LEVEL_MAX_NEAR];
    size_t count = (level ? level_world_gather : climb_gather)(tick, body, move, obstacles);
    if (count > 0) {
        move = collision_resolve(obstacles, count, move);
    }
    movement_finish(tick, body, move, wanted_dx);
    (level ? level_world_touch : climb_touch)(tick, body);
    /* A key may have just opened the wall. */
    clearance_lean_on(&tick->state->clearance, body, move, !sim_happened(tick->events, EVENT_KEY));
}

static inline void move_body(const Tick *tick, Body *body) {
    Clearance *clearance = &tick->state->clearance;
    if (!body->on_ground && clearance_fly(clearance, body)) {
        movement_finish(tick, body, (Move){.dx = body->vx, .dy = body->vy}, body->vx);
    } else if (body->on_ground && clearance_walk(clearance, body, tick->state->tick)) {
        int64_t dx = body->vx + clearance->carry;
        movement_finish(tick, body, (Move){.dx = dx, .surface = &(Obstacle){.id = body->floor}},
                        dx);
    } else if (!body->on_ground && clearance_slide(clearance, body)) {
        movement_finish(tick, body, (Move){.dy = body->vy}, body->vx);
    } else {
        move_among_obstacles(*tick, body);
    }
}

static inline void note_peak(SimState *state, int64_t y) {
    int32_t height_px = (int32_t)((uint64_t)y / SIM_UNITS_PER_PX);
    state->peak_y = y;
    state->height_tick = height_px > state->height_px ? state->tick : state->height_tick;
    state->height_px = height_px;
}

/* The one step function. */
static inline void step(const Tick *tick, int32_t wanted_speed) {
    SimState *state = tick->state;
    Body *body = &state->body;
    state->tick++;
    movement_run(tick, body, wanted_speed);
    movement_jump(tick, body);
    movement_fall(tick, body);
    move_body(tick, body);
    if (body->y > state->peak_y) {
        note_peak(state, body->y);
    }
    if (tick->has_tide) {
        climb_raise_tide(tick, body);
    }
}

uint32_t sim_advance(SimState *restrict state, const SimCourse *course, SimKeys keys,
                     uint32_t ticks, SimEvents *events) {
    SimEvents unwanted;
    Tick tick = {state,
                 course,
                 course->rules,
                 sim_movement(course),
                 events ? events : &unwanted,
                 !course->level && state->climb.tide_y != SIM_NO_TIDE};
    tick.events->happened = 0;
    if (ticks == 0 || sim_is_over(state)) {
        return 0;
    }

    uint32_t start = state->tick;
    uint32_t stop = (uint32_t)int_min((int64_t)start + ticks, SIM_MAX_TICKS);
    int32_t wanted_speed = movement_read_keys(tick.movement, &state->body, keys);
    do {
        step(&tick, wanted_speed);
    } while (state->tick < stop && !sim_is_over(state));

    if (!course->level) {
        climb_follow(&tick);
    }
    if (state->tick == SIM_MAX_TICKS && !sim_is_over(state)) {
        tick_end_run(&tick, END_LIMIT);
    }
    return state->tick - start;
}

SimPose sim_pose(const SimState *state, const SimCourse *course) {
    const Body *body = &state->body;
    if (body->on_ground) {
        return body->vx != 0 ? POSE_RUN : POSE_IDLE;
    }
    if (body->on_wall) {
        return POSE_WALL_JUMP;
    }
    if (body->air_jumped && body->vy > 0) {
        return POSE_DOUBLE_JUMP;
    }
    return body->vy < -course->rules->falling_pose_speed ? POSE_FALL : POSE_JUMP;
}

/* A map smaller than the view stands in its middle. */
static int64_t follow(int64_t target, int64_t world, int64_t view) {
    return world <= view ? world / 2 : int_clamp(target, view / 2, world - view / 2);
}

SimPoint sim_camera(const SimState *state, const SimCourse *course) {
    const Rules *rules = course->rules;
    if (!course->level) {
        return (SimPoint){rules->view_width / 2, state->climb.camera_y};
    }
    const LevelPlan *plan = &course->level->plan;
    const Movement *movement = sim_movement(course);
    return (SimPoint){
        follow(state->body.x + movement->width / 2, SIM_PX(plan->width_px), rules->view_width),
        follow(state->body.y + movement->height / 2, SIM_PX(plan->height_px), rules->view_height),
    };
}
