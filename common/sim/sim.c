#include "sim/sim.h"

#include "sim/box_world.h"
#include "sim/clearance.h"
#include "sim/climb.h"
#include "sim/near_pieces.h"
#include "sim/plain_ticks.h"

/* Otherwise its world is of boxes. */
static inline bool has_platforms(const Tick *tick) {
    return !tick->extended && !tick->course->level;
}

void sim_start(SimState *state, const SimCourse *course) {
    *state = (SimState){.clearance = SIM_NO_CLEARANCE};
    Tick tick = {state, course, course->rules, sim_movement(course),
                 .extended = course->rules->extended};
    if (has_platforms(&tick)) {
        climb_start(state, course);
    } else {
        box_world_start(&tick);
    }
    if (course->mode == MODE_ASCENT) {
        climb_start_tide(&state->climb, course);
    }
    state->peak_y = state->body.y;
    state->height_px = (int32_t)(state->body.y / SIM_UNITS_PER_PX);
}

static TICK_INLINE void move_body(const Tick *tick, Body *body) {
    SimState *state = tick->state;
    Clearance *clearance = &state->clearance;
    int32_t air_dx = body->vx + (tick->extended ? body->wind : 0);
    if (!body->on_ground && clearance_fly(clearance, body->x + air_dx, body->y + body->vy) &&
        (!tick->has_pieces || near_pieces_let_fly(state, air_dx, body->vy))) {
        movement_finish(tick, body, (Move){.dx = air_dx, .dy = body->vy}, air_dx);
    } else if (body->on_ground && clearance_can_walk(clearance, body->x, body->vx, state->tick) &&
               (!tick->has_pieces || near_pieces_let_walk(state, body->vx))) {
        int64_t dx = clearance_walk(clearance, body->vx);
        movement_finish(tick, body, (Move){.dx = dx, .surface = &(Obstacle){.id = body->floor}},
                        dx);
    } else if (!body->on_ground && clearance_slide(clearance, body) &&
               (!tick->has_pieces || near_pieces_let_fly(state, 0, body->vy))) {
        if (tick->extended) {
            movement_meet_wall(tick, body, clearance->wall_side);
        }
        movement_finish(tick, body, (Move){.dy = body->vy}, body->vx);
    } else {
        Tick copy = *tick; /* so that the usual case keeps the tick in registers */
        (has_platforms(tick) ? climb_move : box_world_move)(&copy, body);
    }
}

/* A press that comes just before a floor or a wall is meant for that, so it waits in the buffer
 * and does not spend the double jump. */
static TICK_INLINE void jump(const Tick *tick, Body *body) {
    Jump kind = movement_choose_jump(tick, body);
    if (tick->extended && kind == JUMP_AIR && body->buffer_left > 1 &&
        tick->movement->patience_ticks > 0) {
        Tick copy = *tick;
        kind = box_world_arrives_soon(&copy, body) ? JUMP_NONE : kind;
    }
    movement_jump(tick, body, kind);
}

/* The one step function. */
static TICK_INLINE void step(const Tick *tick, int32_t wanted_speed) {
    SimState *state = tick->state;
    Body *body = &state->body;
    state->tick++;
    movement_run(tick, body, wanted_speed);
    if (body->buffer_left > 0) {
        jump(tick, body);
    }
    movement_fall(tick, body);
    move_body(tick, body);
    tick_note_peak(state);
    if (tick->has_tide) {
        climb_raise_tide(tick, body);
    }
}

static TICK_INLINE uint32_t advance(SimState *restrict state, const SimCourse *course, SimKeys keys,
                                    uint32_t ticks, SimEvents *events, bool extended,
                                    bool has_pieces) {
    SimEvents unwanted;
    Tick tick = {state,
                 course,
                 course->rules,
                 sim_movement(course),
                 events ? events : &unwanted,
                 !course->level && state->climb.tide_y != SIM_NO_TIDE,
                 extended,
                 has_pieces};
    tick.events->happened = 0;
    if (ticks == 0 || sim_is_over(state)) {
        return 0;
    }

    uint32_t start = state->tick;
    uint32_t stop = (uint32_t)int_min((int64_t)start + ticks, SIM_MAX_TICKS);
    int32_t wanted_speed = movement_read_keys(tick.movement, &state->body, keys);
    do {
        if (!has_pieces || !plain_ticks_pass(&tick, wanted_speed, stop)) {
            step(&tick, wanted_speed);
        }
    } while (state->tick < stop && !sim_is_over(state));

    if (has_platforms(&tick)) {
        climb_follow(&tick);
    }
    if (state->tick == SIM_MAX_TICKS && !sim_is_over(state)) {
        tick_end_run(&tick, END_LIMIT);
    }
    return state->tick - start;
}

/* Each case is a function of its own, so that it has the registers to itself. */

static uint32_t advance_rules_1(SimState *restrict state, const SimCourse *course, SimKeys keys,
                                uint32_t ticks, SimEvents *events) {
    return advance(state, course, keys, ticks, events, false, false);
}

static uint32_t advance_level(SimState *restrict state, const SimCourse *course, SimKeys keys,
                              uint32_t ticks, SimEvents *events) {
    return advance(state, course, keys, ticks, events, true, false);
}

static uint32_t advance_ascent(SimState *restrict state, const SimCourse *course, SimKeys keys,
                               uint32_t ticks, SimEvents *events) {
    return advance(state, course, keys, ticks, events, true, true);
}

uint32_t sim_advance(SimState *state, const SimCourse *course, SimKeys keys, uint32_t ticks,
                     SimEvents *events) {
    return (!course->rules->extended ? advance_rules_1
            : course->level          ? advance_level
                                     : advance_ascent)(state, course, keys, ticks, events);
}

SimPose sim_pose(const SimState *state, const SimCourse *course) {
    const Body *body = &state->body;
    if (body->on_ground) {
        SimKeys onwards = body->vx > 0 ? KEYS_RIGHT : KEYS_LEFT;
        bool slides = sim_movement(course)->grip > 0 || body->floor_kind == BOX_ICE;
        return body->vx == 0 ? POSE_IDLE : slides && !(body->keys & onwards) ? POSE_SKID : POSE_RUN;
    }
    if (body->thrown && state->tick < body->hurt_until) {
        return POSE_HURT;
    }
    if (body->on_wall) {
        return POSE_WALL_JUMP;
    }
    if (body->kick_side != 0 && !body->air_jumped && body->vy > 0) {
        return POSE_KICK;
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
    if (course->mode == MODE_ASCENT) {
        return (SimPoint){rules->view_width / 2, int_max(state->body.y, rules->view_height / 3)};
    }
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

Placement ascent_placement(const SimCourse *course, uint32_t number) {
    if (!course->stack) {
        return ascent_choose(&course->rules->towers[MODE_ASCENT], course->seed, number);
    }
    Placement placement = course->stack[int_min(number, course->stack_count - 1)];
    placement.number = number;
    return placement;
}

LevelBox sim_box(const SimCourse *course, uint32_t id) {
    if (course->level) {
        return course->level->plan.boxes[id];
    }
    Placement placement = ascent_placement(course, id / PIECE_MAX_BOXES);
    return placement_box(&placement, id % PIECE_MAX_BOXES);
}

bool sim_box_is_gone(const SimState *state, const SimCourse *course, uint32_t id) {
    uint32_t wear = sim_box_wear(state, course, id);
    if (wear > 0) {
        return wear > course->rules->crumble_ticks || sim_box(course, id).kind == BOX_ORB;
    }
    return course->level && level_progress_removed(&state->progress, sim_box(course, id).kind, id);
}
