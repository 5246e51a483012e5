/* The widgets that a menu is made of. */
#include "view/widgets.h"

#include <string.h>

enum {
    PADDING = 14,
    ICON_ROOM = 32,
    ARROW_ROOM = 18,
    PERCENT_ROOM = 64,
    TALL_HEIGHT = 56,  /* of an item with a line of detail, or a slider with its bar below */
    LABEL_HEIGHT = 36, /* of all but the detail */
    NARROW_SLIDER = 420,
};

typedef struct {
    Color face, light, text, faint;
} ButtonColors;

static ButtonColors colors_of(unsigned flags) {
    if (flags & WIDGET_DISABLED) {
        Color face = flags & WIDGET_FOCUSED ? COLOR_SLATE : COLOR_SHADE;
        return (ButtonColors){face, face, flags & WIDGET_FOCUSED ? COLOR_MIST : COLOR_STONE,
                              COLOR_STONE};
    }
    if (flags & WIDGET_FOCUSED) {
        return (ButtonColors){COLOR_GOLD, COLOR_CREAM, COLOR_INK, COLOR_BARK};
    }
    return (ButtonColors){COLOR_DUSK, COLOR_SLATE,
                          flags & WIDGET_MARKED ? COLOR_ACCENT : COLOR_TEXT, COLOR_MUTED};
}

static ButtonColors draw_button(DrawList *list, Rect rect, unsigned flags) {
    ButtonColors colors = colors_of(flags);
    draw_plate(list, rect, colors.face);
    draw_fill(list, (Rect){rect.x + 2, rect.y, rect.w - 4, 2}, colors.light);
    draw_fill(list, (Rect){rect.x + 2, rect_bottom(rect) - 2, rect.w - 4, 2},
              colors.face == COLOR_GOLD ? COLOR_RUST : COLOR_INK);
    return colors;
}

/* Draws it at the right of `room`, and returns the width that it took. */
static float draw_value(DrawList *list, Rect room, MenuItem item, ButtonColors colors) {
    float y = rect_middle_y(room);
    float arrow = item.arrows ? ARROW_ROOM : 0;
    float label = draw_text_width(list, item.label, TEXT_BODY) + PADDING;
    TextStyle style = {TEXT_ROW, item.arrows ? colors.text : colors.faint, ALIGN_RIGHT,
                       .max_width = fmaxf(room.w - label, room.w * 0.4F) - 2 * arrow};
    float width = widget_label(list, rect_right(room) - arrow, y, item.value, style) + 2 * arrow;
    if (item.arrows) {
        draw_sprite_centred(list, SPRITE_POINTER + DIRECTION_LEFT, rect_right(room) - width + 4, y,
                            colors.faint);
        draw_sprite_centred(list, SPRITE_POINTER + DIRECTION_RIGHT, rect_right(room) - 4, y,
                            colors.faint);
    }
    return width + PADDING;
}

void widget_item(DrawList *list, Rect rect, MenuItem item, unsigned flags) {
    ButtonColors colors = draw_button(list, rect, flags);
    Rect room = rect_inset(rect, PADDING, 0);
    float y = rect_middle_y(rect);
    if (item.icon == ICON_NONE && !item.detail && !item.value) {
        widget_label(list, rect_middle_x(rect), y, item.label,
                     (TextStyle){TEXT_BODY, colors.text, ALIGN_CENTER,
                                 .max_width = rect.w - fminf(rect.w / 6, 12)});
        return;
    }
    if (item.icon != ICON_NONE) {
        widget_icon(list, item.icon, room.x + 10, y);
        room = (Rect){room.x + ICON_ROOM, room.y, room.w - ICON_ROOM, room.h};
    }
    if (item.value) {
        room.w -= draw_value(list, room, item, colors);
    }
    TextStyle style = {TEXT_SMALL, colors.faint, .max_width = room.w};
    float detail = fminf(draw_paragraph_height(list, item.detail, style), rect.h - LABEL_HEIGHT);
    y -= fmaxf(detail, 0) / 2;
    widget_label(list, room.x, y, item.label,
                 (TextStyle){TEXT_BODY, colors.text, .max_width = room.w + 1});
    widget_paragraph(list, (Rect){room.x, y + 12, room.w, detail}, item.detail, style);
}

float widget_item_fit(const Canvas *canvas, MenuItem *item, float width) {
    if (!canvas->compact) {
        return item->detail ? (float)TALL_HEIGHT : (float)WIDGET_ITEM_HEIGHT;
    }
    float room = width - 2 * PADDING - (item->icon ? ICON_ROOM : 0);
    float value = item->value ? draw_text_width(NULL, item->value, TEXT_ROW) + PADDING : 0;
    if (!item->detail && !item->arrows &&
        draw_text_width(NULL, item->label, TEXT_BODY) + value > room) {
        item->detail = TAKE(item->value);
        value = 0;
    }
    TextStyle style = {TEXT_SMALL, .max_width = fmaxf(room - value, room / 3)};
    return fmaxf(LABEL_HEIGHT + ceilf(draw_paragraph_height(NULL, item->detail, style)),
                 CANVAS_MIN_TARGET);
}

float widget_item_left_arrow(Rect rect, MenuItem item) {
    return rect_right(rect) - PADDING - draw_text_width(NULL, item.value, TEXT_ROW) -
           2 * ARROW_ROOM;
}

void widget_back(DrawList *list, Rect rect, const char *label, unsigned flags) {
    ButtonColors colors = colors_of(flags);
    draw_plate(list, rect, flags & WIDGET_FOCUSED ? colors.face : COLOR_SLATE);
    draw_sprite_centred(list, SPRITE_ARROW + DIRECTION_LEFT, rect_middle_x(rect), rect.y + 14,
                        colors.text);
    widget_label(list, rect_middle_x(rect), rect.y + 32, label,
                 (TextStyle){TEXT_SMALL, colors.text, ALIGN_CENTER, rect.w - 4, false});
}

void widget_tab(DrawList *list, Rect rect, const char *label, unsigned flags) {
    bool open = flags & WIDGET_MARKED;
    draw_plate(list, rect, open || flags & WIDGET_FOCUSED ? COLOR_SLATE : COLOR_SHADE);
    if (flags & WIDGET_FOCUSED) {
        draw_rim(list, rect, COLOR_ACCENT);
    }
    if (open) {
        draw_fill(list, (Rect){rect.x + 2, rect_bottom(rect) - 4, rect.w - 4, 4}, COLOR_ACCENT);
    }
    widget_label(
        list, rect_middle_x(rect), rect_middle_y(rect) - 1, label,
        (TextStyle){TEXT_ROW, open ? COLOR_TEXT : COLOR_MUTED, ALIGN_CENTER, rect.w - 12, false});
}

float widget_slider_height(const Canvas *canvas, float width) {
    return width < NARROW_SLIDER ? TALL_HEIGHT + 4 : widget_control_height(canvas);
}

Rect widget_slider_track(Rect rect) {
    if (rect.h > TALL_HEIGHT) {
        return (Rect){rect.x + PADDING + 4, rect_bottom(rect) - 22, rect.w - 2 * PADDING - 8, 10};
    }
    float left = rect.x + rect.w * 0.5F;
    return (Rect){left, rect_middle_y(rect) - 5, rect_right(rect) - PERCENT_ROOM - PADDING - left,
                  10};
}

void widget_slider(DrawList *list, Rect rect, const char *label, float value, unsigned flags) {
    Rect track = widget_slider_track(rect);
    value = float_clamp(value, 0, 1);
    AUTO_FREE char *percent = text_format("%d%%", (int)(value * 100 + 0.5F));
    ButtonColors colors = draw_button(list, rect, flags);
    Rect line = rect_inset(rect, PADDING, 0);
    line.h = rect.h > TALL_HEIGHT ? LABEL_HEIGHT : rect.h;
    line.w -= draw_value(list, line, (MenuItem){.label = label, .value = percent}, colors);
    widget_label(list, line.x, rect_middle_y(line), label,
                 (TextStyle){TEXT_BODY, colors.text, .max_width = line.w});
    Rect knob = {track.x + track.w * value - 5, track.y - 6, 10, track.h + 12};
    draw_plate(list, track, COLOR_INK);
    draw_fill(list, (Rect){track.x + 2, track.y + 2, (track.w - 4) * value, track.h - 4},
              COLOR_MINT);
    draw_plate(list, rect_inset(knob, -2, -2), COLOR_INK);
    draw_plate(list, knob, COLOR_WHITE);
}

/* As much of the end of a text as fits. */
static const char *end_of(const DrawList *list, const char *text, TextStyle style) {
    size_t low = 0;
    size_t high = strlen(text);
    while (low < high) {
        size_t middle = (low + high) / 2;
        const char *end = text + draw_character_start(text, middle);
        if (draw_text_width(list, end, style.size) <= style.max_width) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return text + low;
}

void widget_field(DrawList *list, Rect rect, const char *label, const char *text,
                  const char *placeholder, unsigned flags) {
    bool editing = flags & WIDGET_MARKED;
    Rect box = rect;
    if (label && *label != '\0') {
        float indent = float_clamp(draw_text_width(list, label, TEXT_BODY) + 2 * PADDING,
                                   rect.w * 0.3F, rect.w * 0.6F);
        widget_item(list, rect, (MenuItem){.label = label, .value = ""}, flags);
        box = (Rect){rect.x + indent, rect.y + 5, rect.w - indent - 6, rect.h - 10};
    }
    TextStyle style = {TEXT_ROW, .max_width = box.w - 22};
    float x = box.x + 10;
    float y = rect_middle_y(box);
    draw_plate(list, box, COLOR_INK);
    draw_rim(list, box, editing ? COLOR_WHITE : COLOR_SLATE);
    if (text && *text != '\0') {
        x += draw_text(list, x, y, editing ? end_of(list, text, style) : text, style);
    } else {
        style.color = COLOR_STONE;
        draw_text(list, editing ? x + 5 : x, y, placeholder, style);
    }
    if (editing) {
        draw_fill(list, (Rect){x + 1, y - 9, 2, 18}, COLOR_ACCENT);
    }
}
