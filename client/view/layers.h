/* The layers that scene.c stacks up, from the back to the front. For use inside client/view. */
#pragma once

#include "view/lens.h"
#include "view/maths.h"
#include "view/shapes.h"

/* The order of the zones' art. */
typedef enum {
    LOOK_CELLAR,
    LOOK_GARDEN,
    LOOK_CLOCKWORKS,
    LOOK_RUINS,
    LOOK_SKY,
    LOOK_COUNT,
} Look;

enum {
    HUD_INSET = 10,
    HUD_BLOCK_WIDTH = 184
};

/* How far outside the stage the HUD's two blocks are: in a wide window they move off the shaft. */
static inline float hud_reach(const DrawList *list) {
    return least(list->margin, HUD_BLOCK_WIDTH + 3 * HUD_INSET);
}

/* backdrop.c. `band` is a stretch of the frame's height, and `room` what the walls leave of its
 * width. */
void backdrop_draw(DrawList *list, const Lens *lens, Look look, Rect band, Rect room);

/* ledges.c. `rect` is the platform's own; art may hang below it. */
void ledge_draw_solid(DrawList *list, Rect rect, Look look);
void ledge_draw_oneway(DrawList *list, Rect rect);
void ledge_draw_moving(DrawList *list, Rect rect, uint32_t clock);
void ledge_draw_spring(DrawList *list, Rect rect, uint32_t sprung_age);
void ledge_draw_crumbling(DrawList *list, Rect rect, uint32_t wear, const Rules *rules, bool still);

/* climb.c and map.c: the scenery, then what is stood on, and the tide in front of the runners. */
void climb_draw_scenery(DrawList *list, const Lens *lens, const Scene *scene);
void climb_draw(DrawList *list, const Lens *lens, const Scene *scene);
void climb_draw_tide(DrawList *list, const Lens *lens, const Scene *scene);
void map_draw_scenery(DrawList *list, const Lens *lens, const Scene *scene);
void map_draw(DrawList *list, const Lens *lens, const Scene *scene);

/* runners.c. `body` is the collision box. */
void runner_draw(DrawList *list, Rect body, const Figure *figure, bool still);
void runner_draw_ghost(DrawList *list, Rect body, const Figure *figure, Color tint, bool still);
/* From 1 while it runs to 0 soon after it stops. */
float runner_presence(const Figure *figure);

/* tags.c: names, and markers for ghosts out of view. */
void tags_draw(DrawList *list, const Lens *lens, const Scene *scene);
