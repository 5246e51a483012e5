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
} Camera;

Camera camera_of_scene(const Scene *scene, float margin);

static inline int64_t camera_blend(const Camera *camera, int64_t from, int64_t to) {
    return from + (int64_t)((double)(to - from) * camera->blend);
}

static inline float camera_x(const Camera *camera, int64_t x) {
    return (float)(x - camera->corner.x) / SIM_UNITS_PER_PX;
}

static inline float camera_y(const Camera *camera, int64_t y) {
    return (float)(camera->corner.y - y) / SIM_UNITS_PER_PX;
}

Rect camera_avatar_rect(const Camera *camera, const Avatar *avatar, const SimCourse *course);
Rect camera_platform_rect(const Camera *camera, const Platform *platform, const Scene *scene);
Rect camera_box_rect(const Camera *camera, const LevelBox *box);

/* Where on the stage one copy of a repeating pattern starts, so that it stays fixed in the world.
 */
float camera_pattern_x(const Camera *camera, int period_px);
float camera_pattern_y(const Camera *camera, int period_px);

/* The camera for scenery that moves `percent` as far as the world does. */
Camera camera_parallax(const Camera *camera, int percent);
