#include "view/lens.h"

#include "view/maths.h"

enum {
    COVER_GAP = 48 /* between the feet and what covers the bottom of the view */
};

/* Keeps a view inside a level, or centres it on one that is too small. */
static int64_t keep_inside(int64_t centre, int64_t view, int64_t level) {
    return level <= view ? level / 2 : int_clamp(centre, view / 2, level - view / 2);
}

Lens lens_of(const Scene *scene, float margin) {
    const Stage *stage = scene->stage;
    Lens lens = {.blend = clamp(scene->blend, 0, 1),
                 .clock = scene->reduced_motion ? 0 : stage->clock,
                 .reduced_motion = scene->reduced_motion};
    SimPoint centre = {lens_between(&lens, stage->camera_from.x, stage->camera_to.x),
                       lens_between(&lens, stage->camera_from.y, stage->camera_to.y)};
    if (scene->course->level) {
        const LevelPlan *plan = &scene->course->level->plan;
        int64_t width = (int64_t)SIM_PX(VIEW_WIDTH + 2 * margin);
        centre.x = keep_inside(centre.x, width, SIM_PX((int64_t)plan->width_px));
        if (plan->height_px < VIEW_HEIGHT) {
            centre.y = SIM_PX(VIEW_HEIGHT / 2);
        }
    }
    lens.corner = (SimPoint){centre.x - SIM_PX(VIEW_WIDTH / 2), centre.y + SIM_PX(VIEW_HEIGHT / 2)};
    int64_t feet = lens_between(&lens, stage->figure.from.y, stage->figure.to.y);
    float sunk = lens_y(&lens, feet) + COVER_GAP - (VIEW_HEIGHT - scene->covered);
    lens.corner.y -= (int64_t)SIM_PX(clamp(sunk, 0, scene->covered));
    return lens;
}

static Rect rect_of(const Lens *lens, int64_t left, int64_t top, int64_t width, int64_t height) {
    return (Rect){lens_x(lens, left), lens_y(lens, top), (float)width / SIM_UNITS_PER_PX,
                  (float)height / SIM_UNITS_PER_PX};
}

Rect lens_figure(const Lens *lens, const Figure *figure, const SimCourse *course) {
    const Movement *body = sim_movement(course);
    return rect_of(lens, lens_between(lens, figure->from.x, figure->to.x),
                   lens_between(lens, figure->from.y, figure->to.y) + body->height, body->width,
                   body->height);
}

Rect lens_platform(const Lens *lens, const Platform *platform, const Scene *scene) {
    uint32_t tick = scene->state->tick;
    bool moving = tick > 0 && scene->stage->figure.over_age == 0;
    int64_t left = lens_between(lens, platform_x_at(platform, moving ? tick - 1 : tick),
                                platform_x_at(platform, tick));
    return rect_of(lens, left, platform->top, platform->width, scene->course->rules->thickness);
}

Rect lens_box(const Lens *lens, const LevelBox *box) {
    return rect_of(lens, SIM_PX((int64_t)box->x_px), SIM_PX((int64_t)box->y_px + box->height_px),
                   SIM_PX((int64_t)box->width_px), SIM_PX((int64_t)box->height_px));
}

float lens_pattern_x(const Lens *lens, int period_px) {
    return -(float)floor_mod(lens->corner.x, SIM_PX(period_px)) / SIM_UNITS_PER_PX;
}

float lens_pattern_y(const Lens *lens, int period_px) {
    return (float)floor_mod(lens->corner.y, SIM_PX(period_px)) / SIM_UNITS_PER_PX;
}

Lens lens_behind(const Lens *lens, int percent) {
    Lens behind = *lens;
    int64_t share = lens->reduced_motion ? 0 : percent;
    behind.corner = (SimPoint){lens->corner.x * share / 100, lens->corner.y * share / 100};
    return behind;
}
