#include "sim/resume.h"

#include "sim/climb.h"
#include "sim/near_pieces.h"

_Static_assert(SIM_PX((int64_t)RESUME_MAX_LEVEL_Y_PX + LEVEL_MAX_SIDE_PX) * EDGE_SLOTS < INT32_MAX,
               "a survey's marks fit, after any jump from there");

Tower resume_tower(const SimCourse *course, const OwnPlatforms *own) {
    Tower tower = tower_start(course->seed);
    if (own->count > 0) {
        const Rules *rules = course->rules;
        tower.rows = 1;
        tower.top = own->platforms[own->count - 1].top + rules->view_height + rules->build_ahead;
        tower.left = tower.right = rules->view_width / 2;
    }
    return tower;
}

static void lay_platforms(Climb *climb, const SimCourse *course, const OwnPlatforms *own) {
    for (climb->end = 0; climb->end < own->count; climb->end++) {
        climb->window[climb->end] = own->platforms[climb->end];
    }
    /* Searches of the window end at a platform above the body, so there must be one. */
    climb->tower = resume_tower(course, own);
    climb->end +=
        tower_grow(&climb->tower, course->rules, course->mode, &climb->window[climb->end]);
    climb_scroll(climb, course);
}

/* In steps, as the window has no room for more than a few new rows at a time. */
static void raise_camera(SimState *state, const SimCourse *course) {
    Tick tick = {state, course, course->rules, sim_movement(course), .extended = false};
    int64_t peak_y = state->peak_y;
    for (state->peak_y = 0; state->peak_y < peak_y;) {
        state->peak_y = int_min(state->peak_y + SIM_PX(course->rules->min_gap_px), peak_y);
        climb_follow(&tick);
    }
    state->climb.cursor = state->climb.first;
}

void resume_state(SimState *state, const SimCourse *course, const OwnPlatforms *own) {
    state->clearance = SIM_NO_CLEARANCE;
    state->height_px = (int32_t)(state->peak_y / SIM_UNITS_PER_PX);
    if (course->level) {
        return;
    }
    Climb *climb = &state->climb;
    while (climb->tide_y != SIM_NO_TIDE && climb->tide_change_tick <= state->tick) {
        climb_hasten_tide(climb, course, climb->tide_change_tick);
    }
    climb->tide_y = int_max(climb->tide_y, state->peak_y - climb->tide_depth);
    if (course->mode == MODE_ASCENT) {
        near_pieces_load(&climb->pieces, course, state->body.y);
        return;
    }
    if (own->count > 0) {
        lay_platforms(climb, course, own);
    }
    raise_camera(state, course);
}
