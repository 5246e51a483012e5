#include "sim/climb.h"

void climb_start(SimState *state, const SimCourse *course) {
    const Rules *rules = course->rules;
    const Tide *tide = rules->towers[course->mode].tide;
    state->body = movement_body_at(sim_movement(course), rules->view_width / 2, 0);
    state->body.on_ground = true;
    state->climb = (Climb){.camera_y = rules->camera_start,
                           .tide_y = tide ? tide->start : SIM_NO_TIDE,
                           .tower = tower_start(course->seed)};
    climb_scroll(&state->climb, course);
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
