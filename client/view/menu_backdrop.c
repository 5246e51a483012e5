/* The still scenery behind the menus. */
#include "view/layers.h"

/* One ledge of each kind, with the runner ahead of three ghosts, in the room beside a menu. */
static void draw_race(DrawList *list, Theme theme) {
    uint32_t first = list->count;
    static const struct {
        float x, y;
        SimPose pose;
        bool facing_left;
        Color tint; /* 0 for the runner */
    } cast[] = {
        {124, 438, POSE_RUN, false, COLOR_ROSE},
        {60, 262, POSE_JUMP, true, COLOR_MINT},
        {712, 418, POSE_FALL, true, COLOR_ICE},
        {676, 232, POSE_JUMP, true, 0},
    };
    float out = fminf((draw_bounds(list).w - VIEW_WIDTH) / 4, 70);
    ledge_draw_solid(list, (Rect){40 - out, 470, 150, 20}, theme);
    ledge_draw_oneway(list, (Rect){84 - out, 360, 104, 20}, THEME_CELLAR);
    ledge_draw_moving(list, (Rect){22 - out, 220, 84, 20}, 0);
    ledge_draw_spring(list, (Rect){690 + out, 492, 64, 20}, UINT32_MAX);
    ledge_draw_solid(list, (Rect){650 + out, 320, 120, 20}, theme);
    for (size_t i = 0; i < COUNT_OF(cast); i++) {
        Avatar avatar = {.pose = cast[i].pose, .pose_age = 12, .facing_left = cast[i].facing_left};
        Rect body = {cast[i].x + (cast[i].x < VIEW_WIDTH / 2.0F ? -out : out), cast[i].y, 32, 32};
        if (cast[i].tint) {
            runner_draw_ghost(list, body, &avatar, LOOK_PLAIN, color_fade(cast[i].tint, 0.7F),
                              true);
        } else {
            runner_draw(list, body, &avatar, LOOK_PLAIN, 1, true);
        }
    }
    for (int coin = 0; coin < 3; coin++) {
        draw_sprite_centred(list, SPRITE_COIN, 640 + out + (float)coin * 4, 420 - (float)coin * 28,
                            COLOR_WHITE);
    }
    for (uint32_t i = first; i < list->count; i++) {
        list->commands[i].rect.x += (list->canvas.width - VIEW_WIDTH) / 2;
    }
}

void scene_draw_menu_backdrop(DrawList *list, unsigned zone, bool title) {
    Camera camera = {.corner = {SIM_PX(1700), SIM_PX(300)}}; /* from here, no menu hides the sun */
    Theme theme = (Theme)(zone % THEME_COUNT);
    Rect frame = draw_bounds(list);
    scenery_draw(list, &camera, theme, frame, frame);
    if (!title) {
        return;
    }
    if (list->canvas.width >= VIEW_WIDTH && list->canvas.height >= VIEW_HEIGHT - 100) {
        draw_race(list, theme);
    }
    float tide = rect_bottom(frame) - 68;
    draw_tiled(list, SPRITE_WAVE_BACK, (Rect){frame.x, tide, frame.w, 1}, 40, tide);
    draw_tiled(list, SPRITE_DEPTHS, (Rect){frame.x, tide + 37, frame.w, 1}, 0, tide + 37);
    draw_tiled(list, SPRITE_WAVE, (Rect){frame.x, tide + 6, frame.w, 1}, 0, tide + 6);
}
