/* The runner whom the view follows, with the camera and the dust about them. A plain value, all
 * cosmetic, with random numbers of its own. */
#pragma once

#include "view/figure.h"
#include "view/particles.h"

typedef struct {
    Figure figure;
    SimPoint camera_from, camera_to;
    int64_t tide_from, tide_to;
    uint32_t clock;              /* ticks, which go on after the run is over */
    uint32_t celebration_age;    /* ticks since stage_celebrate(), or UINT32_MAX */
    uint32_t zone, zone_age;     /* the highest zone reached, and ticks since */
    uint32_t spring, spring_age; /* the platform that last threw the runner, and ticks since */
    Particles particles;
} Stage;

/* At the start of a run, after a seek, and on following someone else. */
void stage_reset(Stage *stage, const SimState *state, const SimCourse *course);

/* Once after each tick. Go on calling it, with NULL events, when the run is over. */
void stage_step(Stage *stage, const SimState *state, const SimCourse *course,
                const SimEvents *events);

/* Confetti and a banner, for a new best. */
void stage_celebrate(Stage *stage);
