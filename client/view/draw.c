/* All of draw.h but text. */
#include "view/draw.h"

enum {
    PIXEL = SPRITE_SCALE,
    DASH = 28,
    DASH_STEP = 40
};

void draw_begin(DrawList *list, Canvas canvas, TextRuler ruler) {
    list->canvas = canvas;
    list->ruler = ruler;
    list->count = 0;
    list->text_size = 0;
}

void draw_add(DrawList *list, DrawCommand command) {
    if (list->count < DRAW_MAX_COMMANDS) {
        list->commands[list->count++] = command;
    }
}

void draw_fade_since(DrawList *list, uint32_t first, float opacity) {
    for (uint32_t i = first; i < list->count; i++) {
        list->commands[i].color = color_fade(list->commands[i].color, opacity);
    }
}

static bool shows(const DrawList *list, Rect rect, Color color) {
    return (color & 0xFFU) != 0 && rect.w > 0 && rect.h > 0 &&
           rect_overlaps(rect, draw_bounds(list));
}

void draw_fill(DrawList *list, Rect rect, Color color) {
    if (shows(list, rect, color)) {
        draw_add(list, (DrawCommand){.kind = DRAW_FILL, .color = color, .rect = rect});
    }
}

void draw_outline(DrawList *list, Rect rect, float thickness, Color color) {
    Rect inner = rect_inset(rect, thickness, thickness);
    draw_fill(list, (Rect){rect.x, rect.y, rect.w, thickness}, color);
    draw_fill(list, (Rect){rect.x, inner.y + inner.h, rect.w, thickness}, color);
    draw_fill(list, (Rect){rect.x, inner.y, thickness, inner.h}, color);
    draw_fill(list, (Rect){inner.x + inner.w, inner.y, thickness, inner.h}, color);
}

void draw_line(DrawList *list, float x0, float y0, float x1, float y1, Color color) {
    Rect span = {x0, y0, x1 - x0, y1 - y0};
    draw_add(list, (DrawCommand){.kind = DRAW_LINE, .color = color, .rect = span});
}

void draw_clip(DrawList *list, Rect rect) {
    draw_add(list, (DrawCommand){.kind = DRAW_CLIP, .rect = rect});
}

void draw_sprite_in(DrawList *list, unsigned sprite, Rect rect, Color tint, bool flipped) {
    if (shows(list, rect, tint)) {
        draw_add(list, (DrawCommand){.kind = DRAW_SPRITE,
                                     .flipped = flipped,
                                     .sprite = (uint16_t)sprite,
                                     .color = tint,
                                     .rect = rect});
    }
}

void draw_sprite(DrawList *list, unsigned sprite, float x, float y, Color tint) {
    Rect rect = {x, y, sprite_width(sprite), sprite_height(sprite)};
    draw_sprite_in(list, sprite, rect, tint, false);
}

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

void draw_dashes(DrawList *list, Rect span, Color color, const Rect *spared, size_t spared_count) {
    for (int along = 0; (float)along < span.w; along += DASH_STEP) {
        Rect dash = {span.x + (float)along, span.y, fminf(DASH, span.w - (float)along), PIXEL};
        bool touches = false;
        for (size_t i = 0; i < spared_count; i++) {
            touches |= rect_overlaps(dash, spared[i]);
        }
        if (!touches) {
            draw_fill(list, dash, color);
        }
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
