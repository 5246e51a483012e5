/* The layers that scene.c stacks up, from the back to the front. For use inside client/view. */
#pragma once

#include "view/scene.h"
#include "view/scene_layout.h"

/* Where the camera is at the instant being drawn. World positions stay integers until the camera is
 * taken off them, so a tower is as steady at its top as at its foot.
 *
 * Layers draw in the world's own pixels, in which a runner's view is 800 x 600 from (0, 0). */
typedef struct {
    SimPoint corner;  /* the point of the world at that (0, 0), in units */
    Rect frame;       /* what is seen, in those pixels */
    float x, y, zoom; /* where (0, 0) is on the canvas, and how large a pixel is */
    float blend;
    uint32_t clock; /* for scenery that moves; stopped with reduced motion */
    bool reduced_motion;
} Camera;

Camera camera_of_scene(const Scene *scene, const Canvas *canvas);

/* Calls a function that draws in the world's pixels, and moves what it drew into place. Text keeps
 * its size. */
void camera_draw(DrawList *list, const Camera *camera, const Scene *scene,
                 void (*draw)(DrawList *, const Camera *, const Scene *));
Rect camera_to_canvas(const Camera *camera, Rect rect);

static inline int64_t camera_blend(const Camera *camera, int64_t from, int64_t to) {
    return from + (int64_t)((double)(to - from) * camera->blend);
}

static inline float camera_x(const Camera *camera, int64_t x) {
    return (float)(x - camera->corner.x) / SIM_UNITS_PER_PX;
}

static inline float camera_y(const Camera *camera, int64_t y) {
    return (float)(camera->corner.y - y) / SIM_UNITS_PER_PX;
}

/* Things that move are drawn between this tick and the state's, and stand still with the run. */
static inline uint32_t scene_tick_before(const Scene *scene) {
    return scene->state->tick - (scene->state->tick > 0 && scene->animation->avatar.over_age == 0);
}

/* Ticks since this spring threw the runner, or UINT32_MAX if it is to be drawn at rest. */
static inline uint32_t scene_sprung_age(const Scene *scene, uint32_t id) {
    bool sprung = scene->animation->spring == id && !scene->reduced_motion;
    return sprung ? scene->animation->spring_age : UINT32_MAX;
}

Rect camera_avatar_rect(const Camera *camera, const Avatar *avatar, const SimCourse *course);
Rect camera_platform_rect(const Camera *camera, const Platform *platform, const Scene *scene);
Rect camera_box_rect(const Camera *camera, const LevelBox *box);

/* Where one copy of a repeating pattern starts, so that it stays fixed in the world.
 */
float camera_pattern_x(const Camera *camera, int period_px);
float camera_pattern_y(const Camera *camera, int period_px);

/* The camera for scenery that moves `percent` as far as the world does. */
Camera camera_parallax(const Camera *camera, int percent);

/* The zones' sets of art, in the order of the sprite sheet. */
typedef enum {
    THEME_CELLAR,
    THEME_GARDEN,
    THEME_CLOCKWORKS,
    THEME_RUINS,
    THEME_SKY,
    THEME_COURTYARD,
    THEME_CHIMNEYS,
    THEME_FOUNDRY,
    THEME_BRAMBLES,
    THEME_GLACIER,
    THEME_OBSERVATORY,
    THEME_GALE,
    THEME_SUMMIT,
    THEME_COUNT,
} Theme;

/* layer_scenery.c. `band` is a stretch of the frame's height, and `room` what the walls leave of
 * its width. */
void scenery_draw(DrawList *list, const Camera *camera, Theme theme, Rect band, Rect room);

/* layer_ledges.c. `rect` is the platform's own; art may hang below it. */
void ledge_draw_solid(DrawList *list, Rect rect, Theme theme);
void ledge_draw_block(DrawList *list, Rect rect, Theme theme); /* a solid of any height */
void ledge_draw_oneway(DrawList *list, Rect rect,
                       Theme theme); /* the cellar's is the plain plank */
void ledge_draw_ice(DrawList *list, Rect rect);
void ledge_draw_track(DrawList *list, Rect span); /* all that a moving ledge covers */
void ledge_draw_moving(DrawList *list, Rect rect, uint32_t clock);
void ledge_draw_spring(DrawList *list, Rect rect, uint32_t sprung_age);
void ledge_draw_crumbling(DrawList *list, Rect rect, uint32_t wear, const Rules *rules,
                          bool reduced_motion);

/* layer_boxes.c. Boxes are those of sim_box(). */
void box_draw(DrawList *list, const Camera *camera, const Scene *scene, uint32_t id, Theme theme);
bool box_looks_like_ledge(const LevelBox *box);
/* Whether a box that `counts` covers this pixel, which must not be left of, right of or under the
 * course. */
bool course_has_box(const SimCourse *course, int32_t x_px, int32_t y_px,
                    bool (*counts)(const LevelBox *));

void hints_draw(DrawList *list, const Camera *camera, const Scene *scene);

/* layer_tower.c and layer_level.c: the scenery, what is stood on, and the tide. */
void tower_layer_draw_scenery(DrawList *list, const Camera *camera, const Scene *scene);
void tower_layer_draw(DrawList *list, const Camera *camera, const Scene *scene);
void tower_layer_draw_tide(DrawList *list, const Camera *camera, const Scene *scene);
const char *tower_zone_tip(const SimCourse *course, unsigned zone); /* or NULL */
void level_layer_draw_scenery(DrawList *list, const Camera *camera, const Scene *scene);
void level_layer_draw(DrawList *list, const Camera *camera, const Scene *scene);

/* layer_runners.c. `body` is the collision box. `scale` enlarges the picture from its feet. */
void runner_draw(DrawList *list, Rect body, const Avatar *avatar, Look look, float scale,
                 bool reduced_motion);
void runner_draw_ghost(DrawList *list, Rect body, const Avatar *avatar, Look look, Color tint,
                       bool reduced_motion);
void runner_draw_trail(DrawList *list, const Camera *camera, const Scene *scene);
/* From 1 while it runs to 0 soon after it stops. */
float runner_opacity(const Avatar *avatar);

/* hud_combo.c. The combo goes just under `top`, or if the layout is stacked, in a corner. */
void hud_draw_combo(DrawList *list, const Scene *scene, const SceneLayout *layout, float top);
Color combo_color(uint32_t count);

void particles_draw(DrawList *list, const Camera *camera, const Particles *particles);

/* layer_marks.c. */
void marks_draw(DrawList *list, const Camera *camera, const Scene *scene);

/* layer_name_tags.c: names, and markers for ghosts out of view. It draws on the canvas. */
void name_tags_draw(DrawList *list, const Camera *camera, const Scene *scene);
