#include "sim/climb.h"

/* A search takes in so many platforms, from a little below the feet. A clearance is never so tall
 * that the view can leave its bottom behind. */
enum {
    SEARCH_PLATFORMS = 4,
    SEARCH_BELOW = SIM_PX(60),
    CLEARANCE_BELOW = SIM_PX(100),
    CLEARANCE_ABOVE = SIM_PX(300)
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

/* How far the floor takes the body along on tick `now`. */
static int32_t floor_carry(const Tick *tick, const Body *body, uint32_t now) {
    const Platform *floor = climb_platform(&tick->state->climb, body->floor);
    return body->on_ground ? platform_x_at(floor, now) - platform_x_at(floor, now - 1) : 0;
}

/* The first platform whose top is at `y` or above. Platforms are in order of height, and there is
 * always one well above the body, which ends each search upwards. */
static uint32_t first_from(Climb *climb, int64_t y) {
    uint32_t id = (uint32_t)int_max(climb->cursor, climb->first);
    id += climb_platform(climb, id)->top < y; /* the usual step, without a branch */
    while (climb_platform(climb, id)->top < y) {
        id++;
    }
    while (id > climb->first && climb_platform(climb, id - 1)->top >= y) {
        id--;
    }
    return climb->cursor = id;
}

/* The end of a search from `first`: past every top under `least`, and short of any over `most`. */
static uint32_t end_from(const Climb *climb, uint32_t first, int64_t least, int64_t most) {
    uint32_t end = tick_min(first + SEARCH_PLATFORMS, climb->end - 1);
    while (climb_platform(climb, end)->top < least) {
        end++;
    }
    while (end > first && climb_platform(climb, end - 1)->top > most) {
        end--;
    }
    return end;
}

static int64_t depth_of_platforms(const Tick *tick) {
    return tick->rules->thickness + tick->movement->height;
}

static inline Obstacle obstacle_of(const Tick *tick, const Body *body, uint32_t id, uint32_t now) {
    const Platform *platform = climb_platform(&tick->state->climb, id);
    int64_t x = platform_x_at(platform, now) - body->x;
    return (Obstacle){.left = x - tick->movement->width,
                      .right = x + platform->width,
                      .bottom = platform->top - body->y - depth_of_platforms(tick),
                      .top = platform->top - body->y,
                      .id = id,
                      .solid = platform->kind == PLATFORM_SOLID};
}

static inline Hitbox hitbox_of_platform(const Tick *tick, uint32_t id) {
    const Platform *platform = climb_platform(&tick->state->climb, id);
    Hitbox hitbox = {.ledge = platform->kind != PLATFORM_SOLID};
    hitbox_place(&hitbox, platform->x, platform_cover(platform), platform->top,
                 tick->rules->thickness, tick->movement);
    return hitbox;
}

/* The run ends with the feet below this. No clearance reaches under it, so a fall is never missed.
 */
static int64_t fall_line(const Tick *tick) {
    int64_t view_bottom = tick->state->climb.camera_y - tick->rules->view_height / 2;
    return view_bottom - tick->rules->fall_margin - tick->movement->height / 2;
}

static TICK_INLINE void gather_floors(const Tick *tick, const Body *body, Move move,
                                      Search *search) {
    size_t count = 0;
    for (size_t i = 0; i < search->near_count; i++) {
        uint32_t id = search->near[i];
        search->floors[count] = obstacle_of(tick, body, id, search->now);
        count +=
            obstacle_is_in_reach(&search->floors[count], move, 0) &&
            !platform_is_gone(climb_platform(&tick->state->climb, id), tick->rules, search->now);
    }
    search->floor_count = count;
}

void climb_search(const Tick *tick, Search *restrict search) {
    Climb *climb = &tick->state->climb;
    const Body *body = &tick->state->body;
    climb_follow(tick);
    int64_t most_x = tick->rules->view_width - tick->movement->width;
    search->wanted_dx = body->vx + floor_carry(tick, body, search->now);
    search->dx = int_clamp(body->x + search->wanted_dx, 0, most_x) - body->x;
    Move move = {.dx = search->dx, .dy = body->vy};
    Survey survey;
    survey_start(&survey, body, move, 0);

    int64_t depth = depth_of_platforms(tick);
    uint32_t first = first_from(climb, body->y - SEARCH_BELOW);
    uint32_t end = end_from(climb, first, survey.top + depth, body->y + CLEARANCE_ABOVE + depth);
    size_t count = 0;
    for (uint32_t id = first; id < end; id++) {
        Hitbox hitbox = hitbox_of_platform(tick, id);
        search->near[count] = id;
        count += !survey_exclude(&survey, &hitbox);
    }
    search->near_count = count;

    int64_t bottom = int_max(body->y - CLEARANCE_BELOW, fall_line(tick));
    if (first > climb->first) {
        bottom = int_max(bottom, climb_platform(climb, first - 1)->top);
    }
    int64_t top = int_min(body->y + CLEARANCE_ABOVE, climb_platform(climb, end)->top - depth);
    Clearance area = clearance_over(0, most_x, bottom, top);
    survey_finish(&survey, &area, &tick->state->clearance);
    gather_floors(tick, body, move, search);
}

static void stand_on_floor(const Tick *tick, Body *body) {
    Platform *floor = &tick->state->climb.window[body->floor % CLIMB_WINDOW];
    uint32_t now = tick->state->tick;
    uint32_t until = UINT32_MAX;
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
        carry = platform_x_at(floor, now + 1) - platform_x_at(floor, now);
        until = now + PLATFORM_SWING_TICKS - (now + floor->phase) % PLATFORM_SWING_TICKS;
        break;
    }
    Obstacle obstacle = obstacle_of(tick, body, body->floor, now);
    clearance_rest_on(&tick->state->clearance, &obstacle, carry, until);
}

void climb_move(const Tick *given, Body *body, const Search *search) {
    Tick own = *given;
    own.extended = false; /* as it always is: saying so lets the compiler drop the tests */
    const Tick *tick = &own;
    Move move = {.dx = search->dx, .dy = body->vy};
    SimState *state = tick->state;
    if (search->floor_count > 0) {
        collision_resolve(search->floors, search->floor_count, &move);
    }
    movement_finish(tick, body, move, search->wanted_dx);

    for (size_t i = 0; i < search->near_count; i++) {
        if (!body->on_ground || search->near[i] != body->floor) {
            Hitbox hitbox = hitbox_of_platform(tick, search->near[i]);
            clearance_exclude(&state->clearance, body, &hitbox);
        }
    }
    if (body->on_ground) {
        state->clearance.bottom = body->y;
        stand_on_floor(tick, body);
    }
    if (body->y < fall_line(tick)) {
        tick_end_run(tick, END_FELL);
    }
    clearance_lean_on(&state->clearance, body, move, true);
}
