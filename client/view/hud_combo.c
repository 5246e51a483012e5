/* The combo on the HUD: its count, over a row of pips that rise with its pitch. */
#include "view/layers.h"
#include "view/sound.h"

enum {
    LEAST_SHOWN = 2,
    WIDTH = 92,
    HEIGHT = 52,
    LEAST_PICTURE_HEIGHT = 8 * HEIGHT, /* in a smaller one it would hide the run */
    POP_TICKS = 8,
    LINGER_TICKS = 70, /* once it is broken */
};

Color combo_color(uint32_t count) {
    return count >= 32            ? COLOR_ROSE
           : count >= 16          ? COLOR_MINT
           : count >= COMBO_NOTES ? COLOR_GOLD
                                  : COLOR_ICE;
}

void hud_draw_combo(DrawList *list, const Scene *scene, const SceneLayout *layout, float top) {
    const Combo *combo = &scene->animation->combo;
    bool fits = !list->canvas.bare || layout->route.h >= LEAST_PICTURE_HEIGHT;
    if (!fits || combo->count < LEAST_SHOWN || (combo->broken && combo->age >= LINGER_TICKS)) {
        return;
    }
    Rect plate = {layout->score.x, top + 4, WIDTH, HEIGHT};
    if (layout->stacked) { /* over ledges that are passed */
        plate.x = rect_right(layout->route) - WIDTH - 4;
        plate.y = rect_bottom(layout->route) - HEIGHT - 4 - scene->covered;
    }
    uint32_t first = list->count;
    Color color = combo->broken ? COLOR_MUTED : combo_color(combo->count);
    float pop =
        scene->reduced_motion || combo->broken ? 0 : 1 - fminf((float)combo->age / POP_TICKS, 1);
    draw_plate(list, plate, color_fade(COLOR_INK, 0.6F));
    draw_formatted(list, rect_middle_x(plate), plate.y + 18 - 6 * pop,
                   (TextStyle){TEXT_LARGE, pop > 0.5F ? COLOR_WHITE : color, .align = ALIGN_CENTER},
                   "×%u", combo->count);
    for (uint32_t note = 0; note < COMBO_NOTES; note++) {
        float height = 4 + (float)note;
        Rect pip = {plate.x + 7 + 10 * (float)note, rect_bottom(plate) - 6 - height, 8, height};
        draw_fill(list, pip, note < combo->count ? color : COLOR_SLATE);
    }
    if (combo->broken) {
        draw_fade_since(list, first, 2 - 2 * (float)combo->age / LINGER_TICKS);
    }
}
