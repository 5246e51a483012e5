#include "view/avatar.h"

#include "view/maths.h"

enum {
    LONG_AGO = 1000,
    LONGEST_STRIDE = SIM_PX(64), /* a longer one was a respawn, and is not drawn as motion */
};

static int64_t distance_px(const Body *body, int32_t x_px, int32_t y_px) {
    return int_abs(body->x / SIM_UNITS_PER_PX - x_px) + int_abs(body->y / SIM_UNITS_PER_PX - y_px);
}

/* Pick-ups count first. Then it is least at the start, however the level winds, and greatest at a
 * goal. */
static int64_t progress_of(const SimState *state, const LevelPlan *plan) {
    int64_t to_goal_px = 2 * LEVEL_MAX_SIDE_PX;
    for (uint32_t i = plan->box_count; i-- > 0 && plan->boxes[i].kind >= BOX_GOAL;) {
        const LevelBox *box = &plan->boxes[i];
        int64_t px = distance_px(&state->body, box->x_px, box->y_px);
        to_goal_px = box->kind == BOX_GOAL && px < to_goal_px ? px : to_goal_px;
    }
    int64_t pickups = state->progress.coins + state->progress.has_key;
    return pickups * 4 * LEVEL_MAX_SIDE_PX +
           distance_px(&state->body, plan->start_x_px, plan->start_y_px) - to_goal_px;
}

static void copy_state(Avatar *avatar, const SimState *state, const SimCourse *course) {
    avatar->progress = course->level ? progress_of(state, &course->level->plan) : 0;
    avatar->to = (SimPoint){state->body.x, state->body.y};
    avatar->height_px = state->height_px;
    avatar->tick = state->tick;
    avatar->vy = state->body.vy;
    avatar->end = state->end;
    const Movement *movement = sim_movement(course);
    int32_t speed = (int32_t)int_abs(state->body.vx);
    avatar->pace = course_is_acrobatic(course)
                       ? float_clamp((float)(speed - movement->run_speed) /
                                         (float)(movement->sprint_speed - movement->run_speed),
                                     0, 1)
                       : 0;
    /* These poses face the way that the body goes, whatever is held. */
    bool carried = avatar->pace > 0 || avatar->pose == POSE_SKID || avatar->pose == POSE_KICK;
    avatar->facing_left = carried && speed > 0 ? state->body.vx < 0 : state->body.facing_left;
}

void avatar_reset(Avatar *avatar, const SimState *state, const SimCourse *course) {
    *avatar = (Avatar){.from = {state->body.x, state->body.y},
                       .pose = sim_pose(state, course),
                       .over_age = sim_is_over(state) ? LONG_AGO : 0,
                       .stretch_age = LONG_AGO};
    copy_state(avatar, state, course);
    path_history_start(&avatar->path, avatar->to, state->tick);
}

/* Launches and landings show in the speed, so a ghost needs no events. */
static void squash_and_stretch(Avatar *avatar, const Body *body) {
    avatar->stretch_age++;
    if (body->vy > 0 && body->vy > avatar->vy) {
        avatar->stretch = 0.25F;
        avatar->stretch_age = 0;
    } else if (body->on_ground && avatar->vy < 0) {
        avatar->stretch = -fminf(0.1F + (float)-avatar->vy / SIM_PX(40), 0.35F);
        avatar->stretch_age = 0;
    }
}

void avatar_step(Avatar *avatar, const SimState *state, const SimCourse *course) {
    avatar->from = avatar->to;
    avatar->respawned = false;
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
    copy_state(avatar, state, course);
    if (course->level) {
        path_history_extend(&avatar->path, avatar->to, state->tick);
    }
    if (int_abs(avatar->to.x - avatar->from.x) > LONGEST_STRIDE ||
        int_abs(avatar->to.y - avatar->from.y) > LONGEST_STRIDE) {
        avatar->from = avatar->to;
        avatar->respawned = true;
    }
}
