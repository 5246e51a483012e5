/* Panels, tables and messages. The rest of widgets.h is in widget_*.c. */
#include "view/widgets.h"

#include <string.h>

#define DOT " · "

_Static_assert(SPRITE_ICON_FRAMES == ICON_COUNT - 1, "each icon but ICON_NONE has a frame");

enum {
    ICON_ROOM = 28,
    CELL_PADDING = 8,
    LEAST_SHARED_WIDTH = 150, /* of a cell that has no width of its own */
    CAPTION_HEIGHT = 20,
    TEXT_INDENT = 36,
    TOAST_MAX_WIDTH = 720,
};

/* A quarter smaller at most, and never too small to read. */
static bool shrink(const DrawList *list, TextStyle *style, float usual) {
    float least = list->canvas.compact ? (float)CANVAS_MIN_TEXT : (float)TEXT_SMALL;
    bool can = style->size - 2 >= fmaxf(least, usual * 0.75F);
    style->size -= can ? 2 : 0;
    return can;
}

float widget_label(DrawList *list, float x, float y, const char *text, TextStyle style) {
    float usual = style.size;
    while (draw_text_width(list, text, style.size) > style.max_width &&
           shrink(list, &style, usual)) {
    }
    return draw_text(list, x, y, text, style);
}

void widget_paragraph(DrawList *list, Rect rect, const char *text, TextStyle style) {
    float usual = style.size = style.size > 0 ? style.size : TEXT_BODY;
    float x = rect.x + rect.w * (float)style.align / 2;
    style.max_width = rect.w;
    do {
        float spare = rect.h - draw_paragraph_height(list, text, style);
        if (spare > -1) {
            draw_paragraph(list, x, rect.y + spare / 2, text, style);
            return;
        }
    } while (shrink(list, &style, usual));
    draw_text(list, x, rect_middle_y(rect), text, style);
}

float widget_text_height(MenuItem item, TextStyle style, float width) {
    if (!item.label) {
        return 0;
    }
    style.max_width = width - (item.icon ? TEXT_INDENT : 0);
    float height =
        draw_paragraph_height(NULL, item.label, style) + (style.size == TEXT_SMALL ? 0 : 12);
    return ceilf(fmaxf(height, item.icon ? WIDGET_ROW_HEIGHT : 0)) +
           (item.detail ? CAPTION_HEIGHT : 0);
}

void widget_text(DrawList *list, Rect rect, MenuItem item, TextStyle style) {
    if (item.detail) {
        widget_label(list, rect.x, rect.y + 8, item.detail,
                     (TextStyle){TEXT_SMALL, COLOR_MUTED, .max_width = rect.w});
        style.max_width = rect.w;
        rect.y += CAPTION_HEIGHT;
        rect.h = fminf(rect.h - CAPTION_HEIGHT, draw_paragraph_height(list, item.label, style));
    }
    if (item.icon && item.label) {
        widget_icon(list, item.icon, rect.x + 14, rect_middle_y(rect));
        rect.x += TEXT_INDENT;
        rect.w -= TEXT_INDENT;
    }
    widget_paragraph(list, rect, item.label, style);
}

void widget_icon(DrawList *list, Icon icon, float x, float y) {
    if (icon != ICON_NONE) {
        draw_sprite_centred(list, SPRITE_ICON + icon - 1, x, y, COLOR_WHITE);
    }
}

void widget_logo(DrawList *list, Rect rect) {
    float scale =
        fminf(fminf(rect.w / sprite_width(SPRITE_LOGO), rect.h / sprite_height(SPRITE_LOGO)), 1);
    rect = rect_inset(rect, (rect.w - sprite_width(SPRITE_LOGO) * scale) / 2,
                      (rect.h - sprite_height(SPRITE_LOGO) * scale) / 2);
    draw_sprite_in(list, SPRITE_LOGO, rect, COLOR_WHITE, false);
}

void widget_dim(DrawList *list) {
    draw_fill(list, draw_bounds(list), color_fade(COLOR_INK, 0.55F));
}

/* In the middle if it fits there, else in all the room that there is, and at last on two lines,
 * parted at its dot if it has one. */
static void draw_title(DrawList *list, Rect head, const char *title, float indent) {
    Rect room = rect_inset(head, indent + WIDGET_PADDING / 2.0F, 0);
    if (draw_text_width(list, title, TEXT_LARGE) > room.w) {
        room.w += indent;
    }
    TextStyle style = {TEXT_LARGE, COLOR_CREAM, ALIGN_CENTER, room.w, true};
    if (draw_text_width(list, title, TEXT_BODY) <= room.w) {
        widget_label(list, rect_middle_x(room), rect_middle_y(room), title, style);
    } else {
        style.size = TEXT_ROW;
        const char *dot = strstr(title, DOT);
        AUTO_FREE char *parted =
            dot ? text_format("%.*s\n%s", (int)(dot - title), title, dot + strlen(DOT)) : NULL;
        widget_paragraph(list, room, dot ? parted : title, style);
    }
}

void widget_panel(DrawList *list, Rect rect, const char *title, float indent) {
    draw_fill(list, (Rect){rect.x + 2, rect_bottom(rect), rect.w - 4, 6},
              color_fade(COLOR_INK, 0.5F));
    draw_plate(list, rect_inset(rect, -2, -2), COLOR_INK);
    draw_plate(list, rect, COLOR_NIGHT);
    Rect head = {rect.x + 2, rect.y + 2, rect.w - 4, WIDGET_TITLE_HEIGHT - 2};
    draw_fill(list, head, COLOR_DUSK);
    draw_fill(list, (Rect){head.x, rect_bottom(head), head.w, 2}, COLOR_INK);
    draw_title(list, head, title, indent);
    draw_rim(list, rect, COLOR_SLATE);
    for (int corner = 0; corner < 4; corner++) {
        Rect stud = {corner % 2 ? rect_right(rect) - 10 : rect.x + 6,
                     corner / 2 ? rect_bottom(rect) - 10 : rect.y + 6, 4, 4};
        draw_fill(list, stud, COLOR_STONE);
    }
}

static float cell_width(const DrawList *list, const TableCell *cell) {
    return cell->width * (list->canvas.compact ? 0.8F : 1);
}

/* What each cell with no width gets, if those lesser than `most` give up their columns. */
static float shared_width(const DrawList *list, float width, const TableCell *cells, size_t count,
                          unsigned most) {
    float sharers = 0;
    for (size_t i = 0; i < count; i++) {
        width -= cells[i].lesser <= most ? cell_width(list, &cells[i]) : 0;
        sharers += cells[i].width > 0 ? 0 : 1;
    }
    return width / fmaxf(sharers, 1);
}

/* Along the bottom of `rect`, as many as fit whole. False if there are none. */
static bool draw_lesser_cells(DrawList *list, Rect rect, const TableCell *cells, size_t count,
                              unsigned most) {
    float x = rect.x;
    for (const TableCell *cell = cells; cell < cells + count; cell++) {
        TextStyle style = {CANVAS_MIN_TEXT, .color = cell->color ? cell->color : COLOR_MUTED};
        if (cell->lesser > most && cell->text &&
            x + draw_text_width(list, cell->text, style.size) <= rect_right(rect)) {
            x += draw_text(list, x, rect_bottom(rect) - 12, cell->text, style) + CELL_PADDING;
        }
    }
    return x > rect.x;
}

static void draw_cells(DrawList *list, Rect rect, const TableCell *cells, size_t count,
                       TextStyle usual) {
    unsigned most = (unsigned)count;
    while (most > 0 && shared_width(list, rect.w, cells, count, most) < LEAST_SHARED_WIDTH) {
        most--;
    }
    float shared = shared_width(list, rect.w, cells, count, most);
    for (const TableCell *cell = cells; cell < cells + count; cell++) {
        if (cell->lesser > most) {
            continue;
        }
        rect.w = cell->width > 0 ? cell_width(list, cell) : shared;
        Rect room = rect_inset(rect, CELL_PADDING, 0);
        float y = rect_middle_y(room);
        if (cell->icon != ICON_NONE) {
            widget_icon(list, cell->icon, room.x + 12, y);
            room = (Rect){room.x + ICON_ROOM, room.y, room.w - ICON_ROOM, room.h};
        }
        if (cell->width == 0 && room.h >= CANVAS_MIN_TARGET &&
            draw_lesser_cells(list, room, cells, count, most)) {
            y -= 7;
        }
        TextStyle style = {usual.size, cell->color ? cell->color : usual.color, cell->align,
                           .max_width = fmaxf(room.w, 1)};
        widget_label(list, room.x + room.w * (float)cell->align / 2, y, cell->text, style);
        rect.x += rect.w;
    }
}

void widget_table_head(DrawList *list, Rect rect, const TableCell *cells, size_t count) {
    draw_cells(list, rect, cells, count, (TextStyle){TEXT_SMALL, .color = COLOR_MUTED});
    draw_fill(list, (Rect){rect.x, rect_bottom(rect) - 3, rect.w, 2}, COLOR_SLATE);
}

void widget_table_row(DrawList *list, Rect rect, const TableCell *cells, size_t count,
                      unsigned flags) {
    bool marked = flags & WIDGET_MARKED;
    Rect plate = rect_inset(rect, 0, 1);
    draw_plate(list, plate,
               flags & WIDGET_FOCUSED ? COLOR_SLATE
               : marked               ? COLOR_DUSK
                                      : COLOR_SHADE);
    if (flags & WIDGET_FOCUSED) {
        draw_rim(list, plate, COLOR_ACCENT);
    }
    Color color = marked ? COLOR_ACCENT : COLOR_TEXT;
    draw_cells(list, rect, cells, count, (TextStyle){TEXT_ROW, .color = color});
}

void widget_scrollbar(DrawList *list, Rect rect, float first, float shown, float total) {
    if (shown >= total) {
        return;
    }
    Rect track = {rect_right(rect) + 4, rect.y, 6, rect.h};
    float length = fmaxf(track.h * shown / total, 20);
    float along = fminf(first / (total - shown), 1);
    draw_plate(list, track, COLOR_INK);
    draw_plate(list, (Rect){track.x, track.y + (track.h - length) * along, track.w, length},
               COLOR_STONE);
}

void widget_stat(DrawList *list, Rect rect, MenuItem item, Color color) {
    float x = rect_middle_x(rect);
    float y = rect_middle_y(rect);
    float room = rect.w - 12;
    float size = draw_text_width(list, item.value, TEXT_LARGE) > room ? TEXT_BODY : TEXT_LARGE;
    draw_plate(list, rect, COLOR_SHADE);
    widget_label(list, x, y - 15, item.label,
                 (TextStyle){TEXT_SMALL, COLOR_MUTED, ALIGN_CENTER, room, false});
    widget_label(list, x, y + 10, item.value, (TextStyle){size, color, ALIGN_CENTER, room, true});
    widget_icon(list, item.icon, rect_right(rect) - 20, rect.y + 18);
}

static TextStyle toast_style(const DrawList *list, float width) {
    return (TextStyle){list->canvas.compact ? TEXT_SMALL : TEXT_ROW,
                       .max_width = fminf(width - 72, TOAST_MAX_WIDTH)};
}

float widget_toast_height(const DrawList *list, float width, const char *text) {
    return draw_paragraph_height(list, text, toast_style(list, width)) + 14;
}

void widget_toast(DrawList *list, Rect room, Icon icon, const char *text) {
    TextStyle style = toast_style(list, room.w);
    float indent = ICON_ROOM + 4;
    float width = fminf(draw_text_width(list, text, style.size), style.max_width) + indent + 28;
    Rect rect = {rect_middle_x(room) - width / 2, room.y, width,
                 widget_toast_height(list, room.w, text)};
    draw_plate(list, rect, COLOR_DUSK);
    draw_rim(list, rect, COLOR_MIST);
    widget_icon(list, icon, rect.x + 24, rect_middle_y(rect));
    draw_paragraph(list, rect.x + 14 + indent, rect.y + 7, text, style);
}

void widget_badge(DrawList *list, float x, float y, Align align, const char *text, Color color) {
    TextStyle style = {TEXT_SMALL, color, ALIGN_CENTER, .max_width = draw_bounds(list).w - 36};
    float width = fminf(draw_text_width(list, text, TEXT_SMALL), style.max_width) + 20;
    float height = draw_paragraph_height(list, text, style);
    Rect rect = {x - width * (float)align / 2, y - ceilf(height / 2) - 2, width, ceilf(height) + 4};
    draw_plate(list, rect, color_fade(COLOR_INK, 0.85F));
    draw_rim(list, rect, color_fade(color, 0.6F));
    draw_paragraph(list, rect_middle_x(rect), y - height / 2, text, style);
}
