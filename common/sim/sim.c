#include "sim/sim.h"

#include "sim/box_world.h"
#include "sim/clearance.h"
#include "sim/climb.h"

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

/* Out of line, with its own copy of the tick, so that the usual case stays in registers. */
__attribute__((noinline)) static void move_among_obstacles(Tick tick, Body *body) {
    (has_platforms(&tick) ? climb_move : box_world_move)(&tick, body);
}

__attribute__((always_inline)) static inline void move_body(const Tick *tick, Body *body) {
    Clearance *clearance = &tick->state->clearance;
    int32_t air_dx = body->vx + (tick->extended ? body->wind : 0);
    if (!body->on_ground &&
        clearance_fly(clearance, body->x + air_dx, body->y + body->vy, body->vy)) {
        movement_finish(tick, body, (Move){.dx = air_dx, .dy = body->vy}, air_dx);
    } else if (body->on_ground && clearance_walk(clearance, body, tick->state->tick)) {
        int64_t dx = body->vx + clearance->carry;
        movement_finish(tick, body, (Move){.dx = dx, .surface = &(Obstacle){.id = body->floor}},
                        dx);
    } else if (!tick->extended && !body->on_ground && clearance_slide(clearance, body)) {
        movement_finish(tick, body, (Move){.dy = body->vy}, body->vx);
    } else {
        move_among_obstacles(*tick, body);
    }
}

/* A press that comes just before a floor or a wall is meant for that, so it waits in the buffer
 * and does not spend the double jump. */
__attribute__((always_inline)) static inline void jump(const Tick *tick, Body *body) {
    Jump kind = movement_choose_jump(tick, body);
    bool waits = tick->extended && kind == JUMP_AIR && body->buffer_left > 1 &&
                 tick->movement->patience_ticks > 0 && box_world_arrives_soon(*tick, body);
    movement_jump(tick, body, waits ? JUMP_NONE : kind);
}

static inline void note_peak(SimState *state, int64_t y, uint32_t now) {
    if (y > state->peak_y) {
        int32_t height_px = (int32_t)((uint64_t)y / SIM_UNITS_PER_PX);
        state->peak_y = y;
        state->height_tick = height_px > state->height_px ? now : state->height_tick;
        state->height_px = height_px;
    }
}

/* The one step function. */
__attribute__((always_inline)) static inline void step(const Tick *tick, int32_t wanted_speed) {
    SimState *state = tick->state;
    Body *body = &state->body;
    state->tick++;
    movement_run(tick, body, wanted_speed);
    if (body->buffer_left > 0) {
        jump(tick, body);
    }
    body->vy = movement_fall(movement_gravity(tick, body), body->vy);
    move_body(tick, body);
    note_peak(state, body->y, state->tick);
    if (tick->has_tide) {
        climb_raise_tide(tick, body);
    }
}

/* Most of an acrobat's ticks are free flight, in which the step comes down to these few parts of
 * it. This takes them in registers, up to the first tick on which anything else could happen. */
__attribute__((noinline)) static void fly_on(SimState *restrict state, const Movement *movement,
                                             bool has_tide, int32_t wanted_speed, uint32_t stop) {
    const Tick tick = {state, .movement = movement, .extended = true};
    Body *body = &state->body;
    Pull pull =
        movement_grip(movement, body->vx, wanted_speed, movement->grip, movement->sprint_gain);
    int64_t ticks = stop - state->tick;
    if (movement_coasts(&tick, body, wanted_speed, state->tick + 1)) {
        pull.rate = 0;
        ticks = int_min(ticks, body->coast_until - state->tick);
    } else if (pull.speed == wanted_speed && wanted_speed != 0) {
        /* The pull changes at the cruise. */
        ticks = int_min(ticks, (int32_t)int_abs(wanted_speed - body->vx) / pull.rate);
    }
    Climb *climb = &state->climb;
    Gravity gravity = movement_gravity(&tick, body);
    int64_t tide_y = has_tide ? climb->tide_y : SIM_NO_TIDE;
    ticks = has_tide ? int_min(ticks, climb->tide_change_tick - 1 - state->tick) : ticks;
    for (uint32_t last = state->tick + (uint32_t)ticks; state->tick < last;) {
        int32_t vx = movement_pull(pull, body->vx);
        int32_t vy = movement_fall(gravity, body->vy);
        int64_t x = body->x + vx + body->wind;
        int64_t y = body->y + vy;
        if (!clearance_fly(&state->clearance, x, y, vy)) {
            break;
        }
        if (has_tide) {
            tide_y = climb_next_tide(climb, tide_y, y);
            if (y <= tide_y) {
                break;
            }
            climb->tide_y = tide_y;
        }
        body->x = x;
        body->y = y;
        body->vx = vx;
        body->vy = vy;
        note_peak(state, y, ++state->tick);
    }
}

static inline bool is_in_free_flight(const Tick *tick, const Body *body) {
    return tick->extended &&
           !(body->on_ground || body->on_wall || body->buffer_left || body->coyote_left) &&
           tick->movement->grip > 0;
}

__attribute__((always_inline)) static inline uint32_t advance(SimState *restrict state,
                                                              const SimCourse *course, SimKeys keys,
                                                              uint32_t ticks, SimEvents *events,
                                                              bool extended) {
    SimEvents unwanted;
    Tick tick = {state,
                 course,
                 course->rules,
                 sim_movement(course),
                 events ? events : &unwanted,
                 !course->level && state->climb.tide_y != SIM_NO_TIDE,
                 extended};
    tick.events->happened = 0;
    if (ticks == 0 || sim_is_over(state)) {
        return 0;
    }

    uint32_t start = state->tick;
    uint32_t stop = (uint32_t)int_min((int64_t)start + ticks, SIM_MAX_TICKS);
    int32_t wanted_speed = movement_read_keys(tick.movement, &state->body, keys);
    do {
        if (is_in_free_flight(&tick, &state->body)) {
            fly_on(state, tick.movement, tick.has_tide, wanted_speed, stop);
            if (state->tick == stop) {
                break;
            }
        }
        step(&tick, wanted_speed);
    } while (state->tick < stop && !sim_is_over(state));

    if (has_platforms(&tick)) {
        climb_follow(&tick);
    }
    if (state->tick == SIM_MAX_TICKS && !sim_is_over(state)) {
        tick_end_run(&tick, END_LIMIT);
    }
    return state->tick - start;
}

uint32_t sim_advance(SimState *restrict state, const SimCourse *course, SimKeys keys,
                     uint32_t ticks, SimEvents *events) {
    return course->rules->extended ? advance(state, course, keys, ticks, events, true)
                                   : advance(state, course, keys, ticks, events, false);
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
