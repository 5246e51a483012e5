/* Where the camera is at the instant being drawn, and so where on the stage things in the world
 * are. World positions stay integers until the camera is taken off them, so a tower is as steady
 * at its top as at its foot. For use inside client/view. */
#pragma once

#include "view/scene.h"

typedef struct {
    SimPoint corner; /* the point of the world at the stage's (0, 0), in units */
    float blend;
    uint32_t clock; /* for scenery that moves; stopped with reduced motion */
    bool reduced_motion;
} Lens;

Lens lens_of(const Scene *scene, float margin);

static inline int64_t lens_between(const Lens *lens, int64_t from, int64_t to) {
    return from + (int64_t)((double)(to - from) * lens->blend);
}

static inline float lens_x(const Lens *lens, int64_t x) {
    return (float)(x - lens->corner.x) / SIM_UNITS_PER_PX;
}

static inline float lens_y(const Lens *lens, int64_t y) {
    return (float)(lens->corner.y - y) / SIM_UNITS_PER_PX;
}

Rect lens_figure(const Lens *lens, const Figure *figure, const SimCourse *course);
Rect lens_platform(const Lens *lens, const Platform *platform, const Scene *scene);
Rect lens_box(const Lens *lens, const LevelBox *box);

/* The stage's position of some corner of a pattern that is fixed in the world, and repeats. */
float lens_pattern_x(const Lens *lens, int period_px);
float lens_pattern_y(const Lens *lens, int period_px);

/* The lens for scenery that moves `percent` as far as the world does. */
Lens lens_behind(const Lens *lens, int percent);
