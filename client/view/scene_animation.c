#include "view/scene_animation.h"

#include "view/maths.h"

enum {
    CAMERA_LAG = 5, /* in a level, each tick closes 1/CAMERA_LAG of the gap */
    STEP_TICKS = 10,
};

#define NEVER UINT32_MAX

static int64_t tide_of(const SimState *state, const SimCourse *course) {
    return course->mode == MODE_LEVEL ? SIM_NO_TIDE : state->climb.tide_y;
}

static uint32_t zone_of(const SimState *state, const SimCourse *course) {
    if (course->mode == MODE_LEVEL) {
        return 0;
    }
    return rules_zone_at(&course->rules->towers[course->mode], SIM_PX((int64_t)state->height_px));
}

void scene_animation_reset(SceneAnimation *animation, const SimState *state,
                           const SimCourse *course) {
    SimPoint camera = sim_camera(state, course);
    *animation = (SceneAnimation){.camera_from = camera,
                                  .camera_to = camera,
                                  .tide_from = tide_of(state, course),
                                  .tide_to = tide_of(state, course),
                                  .clock = state->tick,
                                  .celebration_age = NEVER,
                                  .zone = zone_of(state, course),
                                  .zone_age = NEVER,
                                  .spring_age = NEVER};
    avatar_reset(&animation->avatar, state, course);
}

/* Falling out of view ends a climb, so its camera is shown exactly. A level's may glide. */
static void move_camera(SceneAnimation *animation, const SimState *state, const SimCourse *course) {
    SimPoint wanted = sim_camera(state, course);
    int64_t lag = course->mode == MODE_LEVEL ? CAMERA_LAG : 1;
    animation->camera_from = animation->camera_to;
    animation->camera_to.x += (wanted.x - animation->camera_to.x) / lag;
    animation->camera_to.y += (wanted.y - animation->camera_to.y) / lag;
    animation->tide_from = animation->tide_to;
    animation->tide_to = tide_of(state, course);
}

static void emit_particles(SceneAnimation *animation, const SimCourse *course,
                           const SimEvents *events) {
    static const struct {
        SimEvent event;
        Burst burst;
        int32_t above_px;
    } causes[] = {
        {EVENT_JUMP, BURST_JUMP, -4},      {EVENT_DOUBLE_JUMP, BURST_DOUBLE_JUMP, 0},
        {EVENT_LAND, BURST_LAND, 2},       {EVENT_SPRING, BURST_DOUBLE_JUMP, 0},
        {EVENT_CRUMBLE, BURST_RUBBLE, -8}, {EVENT_COIN, BURST_SPARKLE, 20},
        {EVENT_KEY, BURST_SPARKLE, 20},    {EVENT_RESPAWN, BURST_DOUBLE_JUMP, 24},
    };
    const Avatar *avatar = &animation->avatar;
    SimPoint feet = {avatar->to.x + sim_movement(course)->width / 2, avatar->to.y};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (sim_happened(events, causes[i].event)) {
            SimPoint at = {feet.x, feet.y + SIM_PX(causes[i].above_px)};
            particles_emit(&animation->particles, causes[i].burst, at);
        }
    }
    if (sim_happened(events, EVENT_END) && avatar->end != END_FELL) {
        particles_emit(&animation->particles,
                       avatar->end == END_TIDE ? BURST_SPLASH : BURST_SPARKLE, feet);
    } else if (avatar->pose == POSE_RUN && avatar->pose_age % STEP_TICKS == 1) {
        particles_emit(&animation->particles, BURST_STEP, feet);
    }
}

static void grow_older(uint32_t *age) {
    *age += *age != NEVER;
}

void scene_animation_step(SceneAnimation *animation, const SimState *state, const SimCourse *course,
                          const SimEvents *events) {
    animation->clock++;
    grow_older(&animation->celebration_age);
    grow_older(&animation->zone_age);
    grow_older(&animation->spring_age);
    avatar_step(&animation->avatar, state, course);
    move_camera(animation, state, course);
    particles_step(&animation->particles);
    if (zone_of(state, course) > animation->zone) {
        animation->zone = zone_of(state, course);
        animation->zone_age = 0;
    }
    if (events) {
        emit_particles(animation, course, events);
    }
    if (events && sim_happened(events, EVENT_SPRING)) {
        animation->spring = events->subjects[EVENT_SPRING];
        animation->spring_age = 0;
    }
}

void scene_animation_celebrate(SceneAnimation *animation) {
    animation->celebration_age = 0;
    /* From the sides of the view, as a runner who has fallen is out of it. */
    for (int side = -1; side <= 1; side += 2) {
        SimPoint at = {animation->camera_to.x + side * SIM_PX(270),
                       animation->camera_to.y + SIM_PX(60)};
        particles_emit(&animation->particles, BURST_CONFETTI, at);
    }
}
