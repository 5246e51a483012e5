#include "sim/sim.h"

#include "sim/box_search.h"
#include "sim/box_world.h"
#include "sim/climb.h"
#include "sim/plain_ticks.h"

static WorldKind world_of(const SimCourse *course) {
    return course->level ? WORLD_LEVEL : course->rules->extended ? WORLD_PIECES : WORLD_PLATFORMS;
}

void sim_start(SimState *state, const SimCourse *course) {
    *state = (SimState){.clearance = SIM_NO_CLEARANCE};
    Tick tick = {state,
                 course,
                 course->rules,
                 sim_movement(course),
                 .extended = course->rules->extended,
                 .world = world_of(course)};
    if (tick.world == WORLD_PLATFORMS) {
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

/* Finds what the move of tick `now` may touch, and keeps all else out of a new clearance. */
static TICK_INLINE void search_around(const Tick *tick, uint32_t now, Search *search) {
    Tick copy = *tick; /* so that plain ticks keep theirs in registers */
    search->now = now;
    (tick->world == WORLD_PLATFORMS ? climb_search : box_search_around)(&copy, search);
}

static TICK_INLINE void move_body(const Tick *tick, Body *body, const Search *search) {
    Tick copy = *tick;
    (tick->world == WORLD_PLATFORMS ? climb_move : box_world_move)(&copy, body, search);
}

/* Passes plain ticks, at most to `last`, through one clearance after another. False if it stops at
 * one that is not plain. That is then the present tick, and its move has been searched. */
static TICK_INLINE bool pass_plain_ticks(const Tick *tick, Drive drive, uint32_t last,
                                         Search *search) {
    Stretch stretch = stretch_start(tick, drive, last);
    uint32_t left_at_search = 0;
    do {
        stretch_pass(tick, &stretch);
        if (stretch.left == 0 || stretch.left == left_at_search) {
            break;
        }
        left_at_search = stretch.left;
        search_around(tick, stretch_now(&stretch), search);
    } while (search_is_empty(search) && !tick->state->body.on_ground);
    stretch_finish(tick, &stretch);
    return stretch.left == 0;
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

/* The one step function. It plays a tick, and goes on towards `last` while ticks are plain. */
static TICK_INLINE void step(const Tick *tick, int32_t direction, uint32_t last) {
    SimState *state = tick->state;
    Body *body = &state->body;
    uint32_t now = ++state->tick;
    if (tick->has_tide && now == state->climb.tide_change_tick) {
        climb_hasten_tide(&state->climb, tick->course, now);
    }
    Drive drive = movement_drive(tick, body, direction, now);
    body->vx = movement_run(tick, &drive, body->vx);
    if (body->buffer_left > 0) {
        jump(tick, body);
        drive = movement_drive(tick, body, direction, now + 1);
    }
    movement_fall(tick, body);

    Search search;
    if (now < last && stretch_can_start(&state->clearance, body)) {
        if (pass_plain_ticks(tick, drive, last, &search)) {
            return;
        }
        move_body(tick, body, &search);
    } else if (!plain_tick_move(tick, body)) {
        search_around(tick, now, &search);
        move_body(tick, body, &search);
    }
    movement_note_peak(state, state->tick);
    if (tick->has_tide) {
        climb_raise_tide(tick, body);
    }
}

static TICK_INLINE uint32_t play(SimState *restrict state, const SimCourse *course,
                                 const KeyHold *holds, size_t count, SimEvents *events,
                                 bool extended, WorldKind world) {
    SimEvents unwanted;
    Tick tick = {state,
                 course,
                 course->rules,
                 sim_movement(course),
                 events ? events : &unwanted,
                 world != WORLD_LEVEL && state->climb.tide_y != SIM_NO_TIDE,
                 extended,
                 world};
    tick.events->happened = 0;
    if (sim_is_over(state)) {
        return 0;
    }

    uint32_t start = state->tick;
    for (const KeyHold *hold = holds; hold < holds + count && !sim_is_over(state); hold++) {
        uint32_t last = (uint32_t)int_min((int64_t)state->tick + hold->ticks, SIM_MAX_TICKS);
        if (state->tick < last) {
            int32_t direction = movement_read_keys(tick.movement, &state->body, hold->keys);
            do {
                step(&tick, direction, last);
            } while (state->tick < last && !sim_is_over(state));
        }
    }

    if (tick.world == WORLD_PLATFORMS) {
        climb_follow(&tick);
    }
    if (state->tick == SIM_MAX_TICKS && !sim_is_over(state)) {
        tick_end_run(&tick, END_LIMIT);
    }
    return state->tick - start;
}

/* Each case is a function of its own, so that it has the registers to itself. */
#define DEFINE_PLAY(name, extended, world)                                                         \
    static uint32_t name(SimState *restrict state, const SimCourse *course, const KeyHold *holds,  \
                         size_t count, SimEvents *events) {                                        \
        return play(state, course, holds, count, events, extended, world);                         \
    }
DEFINE_PLAY(play_platforms, false, WORLD_PLATFORMS)
DEFINE_PLAY(play_pieces, true, WORLD_PIECES)
DEFINE_PLAY(play_level, false, WORLD_LEVEL)
DEFINE_PLAY(play_extended_level, true, WORLD_LEVEL)

uint32_t sim_play(SimState *state, const SimCourse *course, const KeyHold *holds, size_t count,
                  SimEvents *events) {
    bool extended = course->rules->extended;
    if (course->level) {
        return (extended ? play_extended_level : play_level)(state, course, holds, count, events);
    }
    return (extended ? play_pieces : play_platforms)(state, course, holds, count, events);
}

uint32_t sim_advance(SimState *state, const SimCourse *course, SimKeys keys, uint32_t ticks,
                     SimEvents *events) {
    return sim_play(state, course, &(KeyHold){keys, ticks}, 1, events);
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
