#include "view/scene.h"

#include "view/layers.h"

enum {
    CROWDED = 12, /* with this many ghosts, an arrow picks out the runner */
};

/* The whole shaft must show, which on a phone would leave the runner 14 px high. So it shrinks less
 * than the world, while it still looks the size that it collides as. */
#define LEAST_RUNNER_ZOOM 0.7F
#define MAX_RUNNER_SCALE 1.5F

Color scene_ghost_color(GhostKind kind, size_t index) {
    static const Color rivals[] = {COLOR_ICE, COLOR_ROSE, COLOR_LIME, COLOR_CREAM, COLOR_ORANGE};
    static const Color others[GHOST_KIND_COUNT] = {
        [GHOST_OWN_BEST] = COLOR_MINT, [GHOST_LEADER] = COLOR_LILAC, [GHOST_BRONZE] = COLOR_SAND,
        [GHOST_SILVER] = COLOR_PALE,   [GHOST_GOLD] = COLOR_GOLD,    [GHOST_DIAMOND] = COLOR_AZURE,
        [GHOST_NEARBY] = COLOR_ICE,    [GHOST_BOT] = COLOR_MIST,     [GHOST_PACER] = COLOR_MIST,
        [GHOST_CROWD] = COLOR_ICE,
    };
    return others[kind] ? others[kind] : rivals[index % COUNT_OF(rivals)];
}

static void draw_ghosts(DrawList *list, const Camera *camera, const Scene *scene, bool crowd) {
    float opacity = scene->ghost_opacity * (crowd ? 0.55F : 1);
    Rect frame = rect_inset(draw_bounds(list), -16, -16);
    for (size_t i = 0; i < scene->ghost_count; i++) {
        const SceneGhost *ghost = &scene->ghosts[i];
        if ((ghost->kind == GHOST_CROWD) != crowd) {
            continue;
        }
        Rect body = camera_avatar_rect(camera, ghost->avatar, scene->course);
        if (rect_overlaps(body, frame)) {
            Color tint =
                color_fade(scene_ghost_color(ghost->kind, i), opacity * (1 - ghost->faded));
            runner_draw_ghost(list, body, ghost->avatar, crowd ? LOOK_PLAIN : ghost->look, tint,
                              crowd || scene->reduced_motion);
        }
    }
}

static void draw_background(DrawList *list, const Camera *camera, const Scene *scene) {
    (scene->course->level ? level_layer_draw_scenery : tower_layer_draw_scenery)(list, camera,
                                                                                 scene);
    draw_ghosts(list, camera, scene, true); /* in front, a crowd would bury the platforms */
    marks_draw(list, camera, scene);
}

static void draw_world(DrawList *list, const Camera *camera, const Scene *scene) {
    const Avatar *avatar = &scene->animation->avatar;
    Rect body = camera_avatar_rect(camera, avatar, scene->course);
    (scene->course->level ? level_layer_draw : tower_layer_draw)(list, camera, scene);
    hints_draw(list, camera, scene); /* on a phone, a sign may be wider than its gap in the walls */
    draw_ghosts(list, camera, scene, false);
    if (!scene->reduced_motion) {
        particles_draw(list, camera, &scene->animation->particles);
        runner_draw_trail(list, camera, scene);
    }
    float scale = float_clamp(LEAST_RUNNER_ZOOM / camera->zoom, 1, MAX_RUNNER_SCALE);
    runner_draw(list, body, avatar, scene->look, scale, scene->reduced_motion);
    if (scene->ghost_count >= CROWDED && !sim_is_over(scene->state)) {
        draw_sprite_centred(list, SPRITE_POINTER + DIRECTION_DOWN, rect_middle_x(body),
                            rect_bottom(body) - (body.h + 14) * scale, COLOR_ACCENT);
    }
    tower_layer_draw_tide(list, camera, scene);
}

void scene_draw(DrawList *list, const Scene *scene) {
    Camera camera = camera_of_scene(scene, &list->canvas);
    if (list->canvas.compact) {
        draw_fill(list, draw_bounds(list), COLOR_NIGHT);
        draw_outline(list, rect_inset(camera_to_canvas(&camera, camera.frame), -2, -2), 2,
                     COLOR_SLATE);
    }
    /* Tags go behind a tower's ledges, so as never to hide one. A level's ground would bury them.
     */
    bool has_tags = !sim_is_over(scene->state);
    camera_draw(list, &camera, scene, draw_background);
    if (has_tags && !scene->course->level) {
        name_tags_draw(list, &camera, scene);
    }
    camera_draw(list, &camera, scene, draw_world);
    if (has_tags && scene->course->level) {
        name_tags_draw(list, &camera, scene);
    }
}
