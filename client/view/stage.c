#include "view/stage.h"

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

void stage_reset(Stage *stage, const SimState *state, const SimCourse *course) {
    SimPoint camera = sim_camera(state, course);
    *stage = (Stage){.camera_from = camera,
                     .camera_to = camera,
                     .tide_from = tide_of(state, course),
                     .tide_to = tide_of(state, course),
                     .clock = state->tick,
                     .celebration_age = NEVER,
                     .zone = zone_of(state, course),
                     .zone_age = NEVER,
                     .spring_age = NEVER};
    figure_reset(&stage->figure, state, course);
}

/* A climb's camera kills, so it is shown as it is. A level's only frames, so it may glide. */
static void move_camera(Stage *stage, const SimState *state, const SimCourse *course) {
    SimPoint wanted = sim_camera(state, course);
    int64_t lag = course->mode == MODE_LEVEL ? CAMERA_LAG : 1;
    stage->camera_from = stage->camera_to;
    stage->camera_to.x += (wanted.x - stage->camera_to.x) / lag;
    stage->camera_to.y += (wanted.y - stage->camera_to.y) / lag;
    stage->tide_from = stage->tide_to;
    stage->tide_to = tide_of(state, course);
}

static void raise_dust(Stage *stage, const SimCourse *course, const SimEvents *events) {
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
    const Figure *figure = &stage->figure;
    SimPoint feet = {figure->to.x + sim_movement(course)->width / 2, figure->to.y};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (sim_happened(events, causes[i].event)) {
            SimPoint at = {feet.x, feet.y + SIM_PX(causes[i].above_px)};
            particles_emit(&stage->particles, causes[i].burst, at);
        }
    }
    if (sim_happened(events, EVENT_END) && figure->end != END_FELL) {
        particles_emit(&stage->particles, figure->end == END_TIDE ? BURST_SPLASH : BURST_SPARKLE,
                       feet);
    } else if (figure->pose == POSE_RUN && figure->pose_age % STEP_TICKS == 1) {
        particles_emit(&stage->particles, BURST_STEP, feet);
    }
}

static void grow_older(uint32_t *age) {
    *age += *age != NEVER;
}

void stage_step(Stage *stage, const SimState *state, const SimCourse *course,
                const SimEvents *events) {
    stage->clock++;
    grow_older(&stage->celebration_age);
    grow_older(&stage->zone_age);
    grow_older(&stage->spring_age);
    figure_step(&stage->figure, state, course);
    move_camera(stage, state, course);
    particles_step(&stage->particles);
    if (zone_of(state, course) > stage->zone) {
        stage->zone = zone_of(state, course);
        stage->zone_age = 0;
    }
    if (events) {
        raise_dust(stage, course, events);
    }
    if (events && sim_happened(events, EVENT_SPRING)) {
        stage->spring = events->subjects[EVENT_SPRING];
        stage->spring_age = 0;
    }
}

void stage_celebrate(Stage *stage) {
    stage->celebration_age = 0;
    /* From the sides of the view, as a runner who has fallen is out of it. */
    for (int side = -1; side <= 1; side += 2) {
        SimPoint at = {stage->camera_to.x + side * SIM_PX(270), stage->camera_to.y + SIM_PX(60)};
        particles_emit(&stage->particles, BURST_CONFETTI, at);
    }
}
