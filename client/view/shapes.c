#include "view/shapes.h"

#include "view/maths.h"

enum {
    PIXEL = SPRITE_SCALE,
    DASH = 10,
    DASH_STEP = 16
};

static void draw_top_and_bottom(DrawList *list, Rect rect, Color color) {
    Rect inner = rect_inset(rect, PIXEL, PIXEL);
    draw_fill(list, (Rect){inner.x, rect.y, inner.w, PIXEL}, color);
    draw_fill(list, (Rect){inner.x, rect_bottom(inner), inner.w, PIXEL}, color);
}

void draw_plate(DrawList *list, Rect rect, Color color) {
    draw_top_and_bottom(list, rect, color);
    draw_fill(list, rect_inset(rect, 0, PIXEL), color);
}

void draw_rim(DrawList *list, Rect rect, Color color) {
    Rect inner = rect_inset(rect, PIXEL, PIXEL);
    draw_top_and_bottom(list, rect, color);
    draw_fill(list, (Rect){rect.x, inner.y, PIXEL, inner.h}, color);
    draw_fill(list, (Rect){rect_right(inner), inner.y, PIXEL, inner.h}, color);
}

void draw_dashes(DrawList *list, float x, float y, float width, Color color) {
    for (int along = 0; (float)along < width; along += DASH_STEP) {
        Rect dash = {x + (float)along, y, float_min(DASH, width - (float)along), PIXEL};
        draw_fill(list, dash, color);
    }
}

void draw_sprite_centred(DrawList *list, unsigned sprite, float x, float y, Color tint) {
    draw_sprite(list, sprite, x - sprite_width(sprite) / 2, y - sprite_height(sprite) / 2, tint);
}

/* The last of `origin`, plus or minus whole steps, that is not past `edge`. */
static float step_before(float edge, float origin, float step) {
    float near = origin + step * (float)(int)((edge - origin) / step);
    return near > edge ? near - step : near;
}

void draw_tiled(DrawList *list, unsigned sprite, Rect area, float x, float y) {
    float width = sprite_width(sprite);
    float height = sprite_height(sprite);
    float left = step_before(area.x, x, width);
    float top = step_before(area.y, y, height);
    for (int row = 0; top + (float)row * height < rect_bottom(area); row++) {
        for (int column = 0; left + (float)column * width < rect_right(area); column++) {
            draw_sprite(list, sprite, left + (float)column * width, top + (float)row * height,
                        COLOR_WHITE);
        }
    }
}
