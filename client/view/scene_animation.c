#include "view/scene_animation.h"

#include "view/maths.h"

enum {
    STEP_TICKS = 10,
    SPRINT_STEP_TICKS = 3,
    SPARK_COMBO = 8, /* from here on, the runner sheds sparks */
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
    *animation = (SceneAnimation){.tide_from = tide_of(state, course),
                                  .tide_to = tide_of(state, course),
                                  .clock = state->tick,
                                  .celebration_age = NEVER,
                                  .zone = zone_of(state, course),
                                  .zone_age = NEVER,
                                  .spring_age = NEVER,
                                  .sprint_age = NEVER,
                                  .combo = {state->body.combo, SIM_TICKS_PER_SECOND, false}};
    camera_track_reset(&animation->camera, state, course);
    avatar_reset(&animation->avatar, state, course);
}

/* An acrobat may be thrown far back, and is running again at once, so the view cuts to them. */
static void move_camera(SceneAnimation *animation, const SimState *state, const SimCourse *course) {
    bool cut = animation->avatar.respawned && course_is_acrobatic(course);
    (cut ? camera_track_reset : camera_track_step)(&animation->camera, state, course);
    animation->tide_from = animation->tide_to;
    animation->tide_to = tide_of(state, course);
}

static void follow_speed(SceneAnimation *animation, const SimState *state) {
    const Avatar *avatar = &animation->avatar;
    float pace = avatar->over_age > 0 ? 0 : avatar->pace;
    animation->trail[animation->clock % TRAIL_POINTS] = (TrailPoint){avatar->to, pace};
    if (pace >= 1 && !animation->sprinting) {
        animation->sprint_age = 0;
    }
    /* The moment at a wall before a kick does not end a sprint. */
    animation->sprinting =
        pace >= 1 || (animation->sprinting && (pace >= AVATAR_SPRINT_PACE || state->body.on_wall));

    Combo *combo = &animation->combo;
    uint32_t count = state->body.combo;
    combo->age++;
    if (count > 0 && (combo->broken || count != combo->count)) {
        *combo = (Combo){.count = count};
    } else if (count == 0 && !combo->broken) {
        *combo = (Combo){combo->count, .broken = true};
    }
}

static void emit_particles(SceneAnimation *animation, const SimCourse *course,
                           const SimEvents *events) {
    static const struct {
        SimEvent event;
        Burst burst;
        int32_t above_px;
    } causes[] = {
        {EVENT_JUMP, BURST_JUMP, -4},         {EVENT_DOUBLE_JUMP, BURST_DOUBLE_JUMP, 0},
        {EVENT_LAND, BURST_LAND, 2},          {EVENT_SPRING, BURST_DOUBLE_JUMP, 0},
        {EVENT_CRUMBLE, BURST_RUBBLE, -8},    {EVENT_COIN, BURST_SPARKLE, 20},
        {EVENT_KEY, BURST_SPARKLE, 20},       {EVENT_RESPAWN, BURST_DOUBLE_JUMP, 24},
        {EVENT_KICK, BURST_KICK, 12},         {EVENT_BOOST, BURST_CHARGE, 16},
        {EVENT_ORB, BURST_CHARGE, 16},        {EVENT_HURT, BURST_HURT, 16},
        {EVENT_CHECKPOINT, BURST_CHARGE, 40},
    };
    const Avatar *avatar = &animation->avatar;
    SimPoint feet = {avatar->to.x + sim_movement(course)->width / 2, avatar->to.y};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (sim_happened(events, causes[i].event)) {
            SimPoint at = {feet.x, feet.y + SIM_PX(causes[i].above_px)};
            particles_emit(&animation->particles, causes[i].burst, at);
        }
    }
    if (!animation->combo.broken && animation->combo.count >= SPARK_COMBO &&
        animation->clock % 2 == 0) {
        particles_emit(&animation->particles, BURST_SPARK, (SimPoint){feet.x, feet.y + SIM_PX(12)});
    }
    uint32_t step_ticks = avatar->pace >= AVATAR_SPRINT_PACE ? SPRINT_STEP_TICKS : STEP_TICKS;
    if (sim_happened(events, EVENT_END) && avatar->end != END_FELL) {
        particles_emit(&animation->particles,
                       avatar->end == END_TIDE ? BURST_SPLASH : BURST_SPARKLE, feet);
    } else if (avatar->pose == POSE_SKID ||
               (avatar->pose == POSE_RUN && avatar->pose_age % step_ticks == 1)) {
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
    grow_older(&animation->sprint_age);
    avatar_step(&animation->avatar, state, course);
    move_camera(animation, state, course);
    follow_speed(animation, state);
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
        SimPoint at = {animation->camera.to.x + side * SIM_PX(270),
                       animation->camera.to.y + SIM_PX(60)};
        particles_emit(&animation->particles, BURST_CONFETTI, at);
    }
}
