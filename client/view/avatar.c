#include "view/avatar.h"

#include "view/maths.h"

enum {
    LONG_AGO = 1000,
    LONGEST_STRIDE = SIM_PX(64), /* a longer one was a respawn, and is not drawn as motion */
};

static void copy_state(Avatar *avatar, const SimState *state) {
    avatar->to = (SimPoint){state->body.x, state->body.y};
    avatar->height_px = state->height_px;
    avatar->tick = state->tick;
    avatar->vy = state->body.vy;
    avatar->end = state->end;
    avatar->facing_left = state->body.facing_left;
}

void avatar_reset(Avatar *avatar, const SimState *state, const SimCourse *course) {
    *avatar = (Avatar){.from = {state->body.x, state->body.y},
                       .pose = sim_pose(state, course),
                       .over_age = sim_is_over(state) ? LONG_AGO : 0,
                       .stretch_age = LONG_AGO};
    copy_state(avatar, state);
    path_history_start(&avatar->path, avatar->to, state->tick);
}

/* Launches and landings show in the speed, so a ghost needs no events. */
static void squash_and_stretch(Avatar *avatar, const Body *body) {
    avatar->stretch_age++;
    if (body->vy > 0 && body->vy > avatar->vy) {
        avatar->stretch = 0.25F;
        avatar->stretch_age = 0;
    } else if (body->on_ground && avatar->vy < 0) {
        avatar->stretch = -float_min(0.1F + (float)-avatar->vy / SIM_PX(40), 0.35F);
        avatar->stretch_age = 0;
    }
}

void avatar_step(Avatar *avatar, const SimState *state, const SimCourse *course) {
    avatar->from = avatar->to;
    avatar->pose_age++;
    if (state->tick == avatar->tick) {
        avatar->stretch_age++;
        avatar->over_age += state->tick > 0; /* waiting for the start is not stopping */
        return;
    }
    SimPose pose = sim_pose(state, course);
    if (pose != avatar->pose) {
        avatar->pose = pose;
        avatar->pose_age = 0;
    }
    avatar->over_age = 0;
    squash_and_stretch(avatar, &state->body);
    copy_state(avatar, state);
    path_history_extend(&avatar->path, avatar->to, state->tick);
    if (int_abs(avatar->to.x - avatar->from.x) > LONGEST_STRIDE ||
        int_abs(avatar->to.y - avatar->from.y) > LONGEST_STRIDE) {
        avatar->from = avatar->to;
    }
}
