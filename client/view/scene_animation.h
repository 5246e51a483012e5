/* What a scene remembers from tick to tick: the followed runner's avatar, the camera, the particles
 * and the ages of the banners. A plain value, which has no effect on the simulation. */
#pragma once

#include "view/avatar.h"
#include "view/particles.h"

typedef struct {
    Avatar avatar;
    SimPoint camera_from, camera_to;
    int64_t tide_from, tide_to;
    uint32_t clock;              /* ticks, which go on after the run is over */
    uint32_t celebration_age;    /* ticks since scene_animation_celebrate(), or UINT32_MAX */
    uint32_t zone, zone_age;     /* the highest zone reached, and ticks since */
    uint32_t spring, spring_age; /* the platform that last threw the runner, and ticks since */
    Particles particles;
} SceneAnimation;

/* At the start of a run, after a seek, and on following someone else. */
void scene_animation_reset(SceneAnimation *animation, const SimState *state,
                           const SimCourse *course);

/* Once after each tick. Go on calling it, with NULL events, when the run is over. */
void scene_animation_step(SceneAnimation *animation, const SimState *state, const SimCourse *course,
                          const SimEvents *events);

/* Confetti and a banner, for a new best. */
void scene_animation_celebrate(SceneAnimation *animation);
