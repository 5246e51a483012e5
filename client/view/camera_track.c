#include "view/camera_track.h"

#include "view/layers.h"

/* With a lag of n, each tick closes 1/n of a gap. */
enum {
    LEVEL_LAG = 5,
    STAGE_LAG = 6,
    DRIFT_LAG = 30,
    RUN_LEAD_TICKS = 27,
    FALL_LEAD_TICKS = 22,
};

enum {
    HALF_VIEW = SIM_PX(VIEW_HEIGHT / 2),
    HEADROOM = SIM_PX(170),          /* over the feet, under an open top */
    STANDING_LIFT = SIM_PX(90),      /* of the centre over the feet */
    FALLING_LIFT = SIM_PX(140),      /* over where they will soon be */
    TOWER_RISING_LIFT = SIM_PX(20),  /* over the top of the jump */
    LEVEL_RISING_LIFT = SIM_PX(-70), /* there, most jumps end as low as they began */
    GREATEST_LIFT = SIM_PX(300),     /* the lag keeps a rising runner in view */
    AIM_SPEED = SIM_PX(24),          /* a tick, up or down: a little over any runner's */
    TOWER_FLOOR_SHOWN = SIM_PX(96),
};

static bool is_solid(const LevelBox *box) {
    return box->kind == BOX_SOLID;
}

/* A map's top stops the view only where it is a ceiling. */
static int64_t highest_centre(const SimState *state, const SimCourse *course) {
    int32_t top_px = course->level->plan.height_px;
    int64_t inside = int_max(SIM_PX((int64_t)top_px) - HALF_VIEW, HALF_VIEW);
    int32_t x_px = (int32_t)((state->body.x + sim_movement(course)->width / 2) / SIM_UNITS_PER_PX);
    int64_t headroom = state->body.y + HEADROOM - HALF_VIEW;
    bool roofed = state->body.y < SIM_PX((int64_t)top_px) &&
                  course_has_box(course, x_px, top_px - 1, is_solid);
    return roofed ? inside : int_max(inside, headroom);
}

static SimPoint plain_aim(const SimState *state, const SimCourse *course) {
    SimPoint aim = sim_camera(state, course);
    if (course->level) {
        aim.y = int_clamp(state->body.y + sim_movement(course)->height / 2, HALF_VIEW,
                          highest_centre(state, course));
    }
    return aim;
}

/* How low the feet will soon be, if the keys stay as they are. */
static int64_t fall_end(const SimState *state, const SimCourse *course) {
    SimState ahead = *state;
    int64_t lowest = state->body.y;
    for (int tick = 0; tick < FALL_LEAD_TICKS && !ahead.body.on_ground && ahead.body.vy <= 0;
         tick++) {
        sim_advance(&ahead, course, state->body.keys, 1, NULL);
        lowest = int_min(lowest, ahead.body.y);
    }
    return lowest;
}

/* A jump only raises the aim and a fall only lowers it, so hops on one floor do not rock the view.
 */
static SimPoint leading_aim(CameraTrack *track, const SimState *state, const SimCourse *course) {
    const Body *body = &state->body;
    const Movement *movement = sim_movement(course);
    if (body->on_ground) {
        track->free_y = body->y + STANDING_LIFT;
    } else if (body->vy > 0) {
        int64_t lift = course->level ? LEVEL_RISING_LIFT : TOWER_RISING_LIFT;
        int64_t apex = body->y + (int64_t)body->vy * body->vy / (2 * (int64_t)movement->gravity);
        track->free_y = int_min(int_max(track->free_y, apex + lift), body->y + GREATEST_LIFT);
    } else {
        track->free_y = int_min(track->free_y, fall_end(state, course) + FALLING_LIFT);
    }
    track->drift += (body->vx - track->drift) / DRIFT_LAG;
    if (!course->level) {
        return (SimPoint){SIM_PX(VIEW_WIDTH / 2),
                          int_max(track->free_y, HALF_VIEW - TOWER_FLOOR_SHOWN)};
    }
    return (SimPoint){body->x + movement->width / 2 + track->drift * RUN_LEAD_TICKS,
                      int_clamp(track->free_y, HALF_VIEW, highest_centre(state, course))};
}

void camera_track_reset(CameraTrack *track, const SimState *state, const SimCourse *course) {
    *track = (CameraTrack){.free_y = state->body.y + STANDING_LIFT};
    SimPoint aim =
        course_is_acrobatic(course) ? leading_aim(track, state, course) : plain_aim(state, course);
    track->from = track->to = track->aim = aim;
    for (size_t i = 0; i < CAMERA_STAGES; i++) {
        track->stages[i] = aim;
    }
}

static SimPoint follow(SimPoint *point, SimPoint aim, int64_t lag) {
    point->x += (aim.x - point->x) / lag;
    point->y += (aim.y - point->y) / lag;
    return *point;
}

void camera_track_step(CameraTrack *track, const SimState *state, const SimCourse *course) {
    track->from = track->to;
    if (!course_is_acrobatic(course)) {
        /* Falling out of view ends a classic or rush climb, so its camera is shown exactly. */
        follow(&track->to, plain_aim(state, course), course->level ? LEVEL_LAG : 1);
        return;
    }
    SimPoint aim = sim_is_over(state) ? track->aim : leading_aim(track, state, course);
    aim.y = int_clamp(aim.y, track->aim.y - AIM_SPEED, track->aim.y + AIM_SPEED);
    track->aim = aim;
    for (size_t i = 0; i < CAMERA_STAGES; i++) {
        aim = follow(&track->stages[i], aim, STAGE_LAG);
    }
    follow(&track->to, aim, STAGE_LAG);
}
