#include "sim/sim.h"

#include "sim/climb.h"
#include "sim/quest.h"

void sim_start(SimState *state, const SimCourse *course) {
    *state = (SimState){0};
    if (course->level) {
        quest_start(&(Tick){state, course, course->rules, sim_movement(course), NULL});
    } else {
        climb_start(state, course);
    }
}

static inline void move_body(const Tick *tick, Body *body) {
    const Level *level = tick->course->level;
    int64_t world_width = level ? SIM_PX(level->plan.width_px) : tick->rules->view_width;
    int64_t wanted_dx = body->vx + (level ? 0 : climb_carry(tick, body));
    int64_t x = int_clamp(body->x + wanted_dx, 0, world_width - tick->movement->width);
    Move move = {.dx = x - body->x, .dy = body->vy};

    Obstacle obstacles[LEVEL_MAX_NEAR];
    size_t count = level ? quest_gather(tick, body, move, obstacles)
                         : climb_gather(tick, body, move, obstacles);
    if (count > 0) {
        move = collision_resolve(obstacles, count, move);
    }
    movement_finish(tick, body, move, wanted_dx);
}

static inline void note_height(SimState *state, const Body *body) {
    if (body->y >= SIM_PX((int64_t)state->height_px + 1)) {
        state->height_px = (int32_t)(body->y / SIM_UNITS_PER_PX);
        state->height_tick = state->tick;
    }
}

/* The one step function. */
static inline void step(const Tick *tick, SimKeys keys) {
    Body *body = &tick->state->body;
    tick->state->tick++;
    movement_run(tick, body, keys);
    movement_jump(tick, body, keys);
    movement_fall(tick, body);
    move_body(tick, body);
    note_height(tick->state, body);
    if (tick->course->level) {
        quest_finish_tick(tick, body);
    } else {
        climb_finish_tick(tick, body);
    }
}

uint32_t sim_advance(SimState *state, const SimCourse *course, SimKeys keys, uint32_t ticks,
                     SimEvents *events) {
    SimEvents unwanted;
    Tick tick = {state, course, course->rules, sim_movement(course), events ? events : &unwanted};
    tick.events->happened = 0;

    uint32_t start = state->tick;
    uint32_t stop = (uint32_t)int_min((int64_t)start + ticks, SIM_MAX_TICKS);
    while (state->tick < stop && !sim_is_over(state)) {
        step(&tick, keys);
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
