/* Where on the stage things in the world are. */
#include "view/layers.h"

enum {
    COVER_GAP = 48 /* between the feet and what covers the bottom of the view */
};

/* Keeps a view inside a level, or centres it on one that is too small. */
static int64_t keep_inside(int64_t centre, int64_t view, int64_t level) {
    return level <= view ? level / 2 : int_clamp(centre, view / 2, level - view / 2);
}

Camera camera_of_scene(const Scene *scene, float margin) {
    const SceneAnimation *animation = scene->animation;
    Camera camera = {.blend = float_clamp(scene->blend, 0, 1),
                     .clock = scene->reduced_motion ? 0 : animation->clock,
                     .reduced_motion = scene->reduced_motion};
    SimPoint centre = {camera_blend(&camera, animation->camera_from.x, animation->camera_to.x),
                       camera_blend(&camera, animation->camera_from.y, animation->camera_to.y)};
    if (scene->course->level) {
        const LevelPlan *plan = &scene->course->level->plan;
        int64_t width = (int64_t)SIM_PX(VIEW_WIDTH + 2 * margin);
        centre.x = keep_inside(centre.x, width, SIM_PX((int64_t)plan->width_px));
        if (plan->height_px < VIEW_HEIGHT) {
            centre.y = SIM_PX(VIEW_HEIGHT / 2);
        }
    }
    camera.corner =
        (SimPoint){centre.x - SIM_PX(VIEW_WIDTH / 2), centre.y + SIM_PX(VIEW_HEIGHT / 2)};
    int64_t feet = camera_blend(&camera, animation->avatar.from.y, animation->avatar.to.y);
    float sunk = camera_y(&camera, feet) + COVER_GAP - (VIEW_HEIGHT - scene->covered);
    camera.corner.y -= (int64_t)SIM_PX(float_clamp(sunk, 0, scene->covered));
    return camera;
}

static Rect rect_of(const Camera *camera, int64_t left, int64_t top, int64_t width,
                    int64_t height) {
    return (Rect){camera_x(camera, left), camera_y(camera, top), (float)width / SIM_UNITS_PER_PX,
                  (float)height / SIM_UNITS_PER_PX};
}

Rect camera_avatar_rect(const Camera *camera, const Avatar *avatar, const SimCourse *course) {
    const Movement *body = sim_movement(course);
    return rect_of(camera, camera_blend(camera, avatar->from.x, avatar->to.x),
                   camera_blend(camera, avatar->from.y, avatar->to.y) + body->height, body->width,
                   body->height);
}

Rect camera_platform_rect(const Camera *camera, const Platform *platform, const Scene *scene) {
    uint32_t tick = scene->state->tick;
    bool moving = tick > 0 && scene->animation->avatar.over_age == 0;
    int64_t left = camera_blend(camera, platform_x_at(platform, moving ? tick - 1 : tick),
                                platform_x_at(platform, tick));
    return rect_of(camera, left, platform->top, platform->width, scene->course->rules->thickness);
}

Rect camera_box_rect(const Camera *camera, const LevelBox *box) {
    return rect_of(camera, SIM_PX((int64_t)box->x_px), SIM_PX((int64_t)box->y_px + box->height_px),
                   SIM_PX((int64_t)box->width_px), SIM_PX((int64_t)box->height_px));
}

float camera_pattern_x(const Camera *camera, int period_px) {
    return -(float)floor_mod(camera->corner.x, SIM_PX(period_px)) / SIM_UNITS_PER_PX;
}

float camera_pattern_y(const Camera *camera, int period_px) {
    return (float)floor_mod(camera->corner.y, SIM_PX(period_px)) / SIM_UNITS_PER_PX;
}

Camera camera_parallax(const Camera *camera, int percent) {
    Camera behind = *camera;
    int64_t share = camera->reduced_motion ? 0 : percent;
    behind.corner = (SimPoint){camera->corner.x * share / 100, camera->corner.y * share / 100};
    return behind;
}
