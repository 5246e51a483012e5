/* Where on the canvas things in the world are. */
#include "view/layers.h"

enum {
    NARROW_SLACK = 80, /* how far the runner gets from the middle of a narrow frame */
    EASE_PX = 160, /* before the edge of a level, an acrobat's view slows down over twice this */
    COVER_GAP = 48 /* between the feet and what covers the bottom of the view */
};

/* The greater of a value and 0, with the corner rounded off from -ease to ease. */
static int64_t eased_excess(int64_t value, int64_t ease) {
    return ease == 0 || int_abs(value) >= ease ? int_max(value, 0)
                                               : (value + ease) * (value + ease) / (4 * ease);
}

/* Keeps a view inside a level, or centres it on one that is too small. */
static int64_t keep_inside(int64_t centre, int64_t view, int64_t level, int64_t ease) {
    if (level <= view) {
        return level / 2;
    }
    return view / 2 + eased_excess(centre - view / 2, ease) -
           eased_excess(centre - (level - view / 2), ease);
}

/* A tower's walls run on to the edges of the display. A level has none, and scrolls sideways, so
 * it is shown as large as its height allows, unless the runner is so fast as to need the width. */
static void fit_to_route(Camera *camera, const Canvas *canvas, const SimCourse *course) {
    bool level = course->level;
    SceneLayout layout = scene_layout(canvas);
    Rect route = layout.route;
    Rect window = level ? route : (Rect){canvas->bounds.x, route.y, canvas->bounds.w, route.h};
    float zoom = camera->zoom =
        level && !course_is_acrobatic(course) ? route.h / VIEW_HEIGHT : layout.zoom;
    camera->x = rect_middle_x(route) - VIEW_WIDTH * zoom / 2;
    camera->y = rect_bottom(route) - VIEW_HEIGHT * zoom;
    camera->frame = (Rect){(window.x - camera->x) / zoom, (window.y - camera->y) / zoom,
                           window.w / zoom, window.h / zoom};
}

Camera camera_of_scene(const Scene *scene, const Canvas *canvas) {
    const SceneAnimation *animation = scene->animation;
    Camera camera = {.frame = canvas->bounds,
                     .zoom = 1,
                     .blend = float_clamp(scene->blend, 0, 1),
                     .clock = scene->reduced_motion ? 0 : animation->clock,
                     .reduced_motion = scene->reduced_motion};
    if (canvas->compact) {
        fit_to_route(&camera, canvas, scene->course);
    }
    SimPoint centre = {camera_blend(&camera, animation->camera.from.x, animation->camera.to.x),
                       camera_blend(&camera, animation->camera.from.y, animation->camera.to.y)};
    if (scene->course->level) {
        const LevelPlan *plan = &scene->course->level->plan;
        int64_t width = (int64_t)SIM_PX(camera.frame.w);
        bool acrobatic = course_is_acrobatic(scene->course);
        if (camera.frame.w < VIEW_WIDTH && !acrobatic) {
            /* The rules' camera stops short of a level's ends by half of a wider view. */
            int64_t runner =
                camera_blend(&camera, animation->avatar.from.x, animation->avatar.to.x);
            centre.x =
                int_clamp(centre.x, runner - SIM_PX(NARROW_SLACK), runner + SIM_PX(NARROW_SLACK));
        }
        centre.x = keep_inside(centre.x, width, SIM_PX((int64_t)plan->width_px),
                               acrobatic ? SIM_PX(EASE_PX) : 0);
    }
    camera.corner =
        (SimPoint){centre.x - SIM_PX(VIEW_WIDTH / 2), centre.y + SIM_PX(VIEW_HEIGHT / 2)};
    int64_t feet = camera_blend(&camera, animation->avatar.from.y, animation->avatar.to.y);
    float covered = scene->covered / camera.zoom;
    float sunk = camera_y(&camera, feet) + COVER_GAP - (VIEW_HEIGHT - covered);
    camera.corner.y -= (int64_t)SIM_PX(float_clamp(sunk, 0, covered));
    return camera;
}

Rect camera_to_canvas(const Camera *camera, Rect rect) {
    return (Rect){camera->x + rect.x * camera->zoom, camera->y + rect.y * camera->zoom,
                  rect.w * camera->zoom, rect.h * camera->zoom};
}

void camera_draw(DrawList *list, const Camera *camera, const Scene *scene,
                 void (*draw)(DrawList *, const Camera *, const Scene *)) {
    if (!list->canvas.compact) {
        draw(list, camera, scene);
        return;
    }
    Rect bounds = list->canvas.bounds;
    uint32_t first = list->count;
    list->canvas.bounds = camera->frame;
    draw_clip(list, camera->frame);
    draw(list, camera, scene);
    for (DrawCommand *command = list->commands + first; command < list->commands + list->count;
         command++) {
        Rect rect = command->rect;
        Rect moved = camera_to_canvas(
            camera, command->kind == DRAW_CLIP ? rect_overlap(rect, camera->frame) : rect);
        command->rect =
            command->kind == DRAW_TEXT ? (Rect){moved.x, moved.y, rect.w, rect.h} : moved;
    }
    list->canvas.bounds = bounds;
    draw_clip(list, bounds);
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
    int64_t left = camera_blend(camera, platform_x_at(platform, scene_tick_before(scene)),
                                platform_x_at(platform, scene->state->tick));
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
