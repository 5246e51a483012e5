#include "sim/climb.h"

#include "sim/clearance.h"

/* How far a clearance reaches at most: about one double jump up, and the fall back from one. */
enum {
    CLEARANCE_BELOW = SIM_PX(55),
    CLEARANCE_ABOVE = SIM_PX(130)
};

void climb_start_tide(Climb *climb, const SimCourse *course) {
    const Tide *tide = course->rules->towers[course->mode].tide;
    climb->tide_y = SIM_NO_TIDE;
    climb->tide_depth = INT64_MAX / 4 * 3; /* so that it stays there */
    if (tide) {
        climb->tide_y = tide->start;
        climb->tide_depth = tide->max_lag;
        climb->tide_change_tick = tide->grace_ticks;
    }
}

void climb_start(SimState *state, const SimCourse *course) {
    const Rules *rules = course->rules;
    state->body = movement_body_at(sim_movement(course), rules->view_width / 2, 0);
    state->body.on_ground = true;
    Climb *climb = &state->climb;
    climb->camera_y = rules->camera_start;
    climb_start_tide(climb, course);
    climb->tide_depth +=
        rules->view_height / 2 + rules->camera_lead - sim_movement(course)->height / 2;
    climb->tower = tower_start(course->seed);
    climb_scroll(climb, course);
}

void climb_hasten_tide(Climb *climb, const SimCourse *course, uint32_t now) {
    const Tide *tide = course->rules->towers[course->mode].tide;
    int32_t gain = now < tide->surge_tick ? tide->gain : tide->surge_gain;
    climb->tide_speed += now == tide->grace_ticks ? tide->start_speed : gain;
    climb->tide_change_tick = now + SIM_TICKS_PER_SECOND;
}

void climb_scroll(Climb *climb, const SimCourse *course) {
    const Rules *rules = course->rules;
    int64_t below = rules->view_height / 2;
    int64_t above = rules->view_height / 2 + rules->build_ahead;

    while (climb->tower.top < climb->camera_y + above) {
        Platform row[TOWER_ROW_MAX];
        unsigned count = tower_grow(&climb->tower, rules, course->mode, row);
        for (unsigned i = 0; i < count; i++) {
            climb->window[climb->end++ % CLIMB_WINDOW] = row[i];
        }
    }
    while (climb_platform(climb, climb->first)->top < climb->camera_y - below) {
        climb->first++;
    }
    climb->scroll_y =
        int_min(climb->tower.top - above, climb_platform(climb, climb->first)->top + below);
}

/* How far the floor takes the body along on this tick. */
static int32_t floor_carry(const Tick *tick, const Body *body) {
    const Platform *floor = climb_platform(&tick->state->climb, body->floor);
    if (!body->on_ground || floor->drift == 0) {
        return 0;
    }
    return platform_x_at(floor, tick->state->tick) - platform_x_at(floor, tick->state->tick - 1);
}

/* The first platform whose top is at `y` or above. Platforms are in order of height, and there is
 * always one well above the body, which ends each search upwards. */
static uint32_t first_from(Climb *climb, int64_t y) {
    uint32_t id = climb->cursor;
    while (climb_platform(climb, id)->top < y) {
        id++;
    }
    while (id > climb->first && climb_platform(climb, id - 1)->top >= y) {
        id--;
    }
    return climb->cursor = id;
}

static int64_t depth_of_platforms(const Tick *tick) {
    return tick->rules->thickness + tick->movement->height;
}

static inline Obstacle obstacle_of(const Tick *tick, const Body *body, uint32_t id, int32_t x,
                                   int32_t width) {
    const Platform *platform = climb_platform(&tick->state->climb, id);
    return (Obstacle){.left = x - body->x - tick->movement->width,
                      .right = x - body->x + width,
                      .bottom = platform->top - body->y - depth_of_platforms(tick),
                      .top = platform->top - body->y,
                      .id = id,
                      .solid = platform->kind == PLATFORM_SOLID};
}

/* Brings the window up to date, and lists the platforms in it that a move can touch. */
static size_t gather(const Tick *tick, const Body *body, Move move, Obstacle *restrict found) {
    Climb *climb = &tick->state->climb;
    climb_follow(tick);
    uint32_t now = tick->state->tick;
    int64_t highest = body->y + int_max(move.dy, 0) + depth_of_platforms(tick);
    size_t count = 0;
    for (uint32_t id = first_from(climb, body->y + int_min(move.dy, 0));
         climb_platform(climb, id)->top < highest; id++) {
        const Platform *platform = climb_platform(climb, id);
        Obstacle obstacle =
            obstacle_of(tick, body, id, platform_x_at(platform, now), platform->width);
        if (obstacle_is_in_reach(&obstacle, move, 0) &&
            !platform_is_gone(platform, tick->rules, now)) {
            found[count++] = obstacle;
        }
    }
    return count;
}

/* The run ends with the feet below this. No clearance reaches under it, so a fall is never missed.
 */
static int64_t fall_line(const Tick *tick) {
    int64_t view_bottom = tick->state->climb.camera_y - tick->rules->view_height / 2;
    return view_bottom - tick->rules->fall_margin - tick->movement->height / 2;
}

/* A platform that moves or crumbles counts as being everywhere that it ever is. */
static Clearance survey(const Tick *tick, const Body *body) {
    Climb *climb = &tick->state->climb;
    Clearance clearance = {
        .right = tick->rules->view_width - tick->movement->width,
        .bottom = body->on_ground ? body->y : int_max(body->y - CLEARANCE_BELOW, fall_line(tick)),
        .top = body->y + CLEARANCE_ABOVE};
    int64_t depth = depth_of_platforms(tick);
    for (uint32_t id = first_from(climb, clearance.bottom);
         climb_platform(climb, id)->top < clearance.top + depth; id++) {
        const Platform *platform = climb_platform(climb, id);
        Obstacle obstacle = obstacle_of(tick, body, id, platform->x, platform_cover(platform));
        clearance_exclude(&clearance, body, &obstacle, 0);
    }
    return clearance;
}

static void stand_on_floor(const Tick *tick, Body *body) {
    Platform *floor = &tick->state->climb.window[body->floor % CLIMB_WINDOW];
    uint32_t now = tick->state->tick;
    uint32_t until = UINT32_MAX;
    int32_t x = floor->x;
    int32_t carry = 0;
    switch (floor->kind) {
    case PLATFORM_SPRING:
        movement_leave_ground(body, tick->rules->spring_speed);
        tick_emit(tick, EVENT_SPRING, body->floor);
        return;
    case PLATFORM_CRUMBLING:
        if (platform_wear(floor, tick->rules, now) == 0) {
            floor->touched_tick = now;
            tick_emit(tick, EVENT_CRUMBLE, body->floor);
        }
        until = floor->touched_tick + tick->rules->crumble_ticks - 1;
        break;
    case PLATFORM_MOVING:
        x = platform_x_at(floor, now);
        carry = platform_x_at(floor, now + 1) - x;
        until = now + PLATFORM_SWING_TICKS - (now + floor->phase) % PLATFORM_SWING_TICKS;
        break;
    }
    Obstacle obstacle = obstacle_of(tick, body, body->floor, x, floor->width);
    clearance_rest_on(&tick->state->clearance, &obstacle, carry, until);
}

void climb_move(const Tick *given, Body *body) {
    Tick own = *given;
    own.extended = false; /* as it always is: saying so lets the compiler drop the tests */
    const Tick *tick = &own;
    int64_t wanted_dx = body->vx + floor_carry(tick, body);
    int64_t x = int_clamp(body->x + wanted_dx, 0, tick->rules->view_width - tick->movement->width);
    Move move = {.dx = x - body->x, .dy = body->vy};
    Obstacle obstacles[CLIMB_WINDOW];
    size_t count = gather(tick, body, move, obstacles);
    if (count > 0) {
        collision_resolve(obstacles, count, &move);
    }
    movement_finish(tick, body, move, wanted_dx);

    Clearance *clearance = &tick->state->clearance;
    if (body->on_ground || !clearance_holds(clearance, body->x, body->y)) {
        *clearance = survey(tick, body);
    }
    if (body->on_ground) {
        stand_on_floor(tick, body);
    }
    if (body->y < fall_line(tick)) {
        tick_end_run(tick, END_FELL);
    }
    clearance_lean_on(clearance, body, move, true);
}
