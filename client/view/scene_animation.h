/* What a scene remembers from tick to tick: the followed runner's avatar, the camera, the particles
 * and the ages of the banners. A plain value, which has no effect on the simulation. */
#pragma once

#include "view/avatar.h"
#include "view/camera_track.h"
#include "view/particles.h"

enum {
    TRAIL_POINTS = 12
};

/* Where the runner was on one of the last ticks. */
typedef struct {
    SimPoint place;
    float pace;
} TrailPoint;

typedef struct {
    uint32_t count; /* of the present one or, once that is broken, of the last */
    uint32_t age;   /* ticks since it grew or broke */
    bool broken;
} Combo;

typedef struct {
    Avatar avatar;
    CameraTrack camera;
    int64_t tide_from, tide_to;
    uint32_t clock;              /* ticks, which go on after the run is over */
    uint32_t celebration_age;    /* ticks since scene_animation_celebrate(), or UINT32_MAX */
    uint32_t zone, zone_age;     /* the highest zone reached, and ticks since */
    uint32_t spring, spring_age; /* the platform that last threw the runner, and ticks since */
    uint32_t sprint_age; /* ticks since the runner last reached full speed from a lesser pace */
    bool sprinting;
    Combo combo;
    TrailPoint trail[TRAIL_POINTS]; /* a ring, by the clock */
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
