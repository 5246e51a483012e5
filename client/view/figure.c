#include "view/figure.h"

#include "view/maths.h"

enum {
    LONG_AGO = 1000,
    LONGEST_STRIDE = SIM_PX(64), /* a longer one was a respawn, and is not drawn as motion */
};

static void copy_state(Figure *figure, const SimState *state) {
    figure->to = (SimPoint){state->body.x, state->body.y};
    figure->height_px = state->height_px;
    figure->tick = state->tick;
    figure->vy = state->body.vy;
    figure->end = state->end;
    figure->facing_left = state->body.facing_left;
}

void figure_reset(Figure *figure, const SimState *state, const SimCourse *course) {
    *figure = (Figure){.from = {state->body.x, state->body.y},
                       .pose = sim_pose(state, course),
                       .over_age = sim_is_over(state) ? LONG_AGO : 0,
                       .jolt_age = LONG_AGO};
    copy_state(figure, state);
    trail_start(&figure->trail, figure->to, state->tick);
}

/* Launches and landings show in the speed, so a ghost needs no events. */
static void feel_jolts(Figure *figure, const Body *body) {
    figure->jolt_age++;
    if (body->vy > 0 && body->vy > figure->vy) {
        figure->jolt = 0.25F;
        figure->jolt_age = 0;
    } else if (body->on_ground && figure->vy < 0) {
        figure->jolt = -least(0.1F + (float)-figure->vy / SIM_PX(40), 0.35F);
        figure->jolt_age = 0;
    }
}

void figure_step(Figure *figure, const SimState *state, const SimCourse *course) {
    figure->from = figure->to;
    figure->pose_age++;
    if (state->tick == figure->tick) {
        figure->jolt_age++;
        figure->over_age += state->tick > 0; /* waiting for the start is not stopping */
        return;
    }
    SimPose pose = sim_pose(state, course);
    if (pose != figure->pose) {
        figure->pose = pose;
        figure->pose_age = 0;
    }
    figure->over_age = 0;
    feel_jolts(figure, &state->body);
    copy_state(figure, state);
    trail_extend(&figure->trail, figure->to, state->tick);
    if (int_abs(figure->to.x - figure->from.x) > LONGEST_STRIDE ||
        int_abs(figure->to.y - figure->from.y) > LONGEST_STRIDE) {
        figure->from = figure->to;
    }
}
