/* Panels, tables and messages. The rest of widgets.h is in widget_*.c. */
#include "view/widgets.h"

#include "view/shapes.h"

_Static_assert(SPRITE_ICON_FRAMES == ICON_COUNT - 1, "each icon but ICON_NONE has a frame");

enum {
    ICON_ROOM = 28,
    CELL_PADDING = 8,
    TOAST_MAX_WIDTH = 720,
};

void widget_icon(DrawList *list, Icon icon, float x, float y) {
    if (icon != ICON_NONE) {
        draw_sprite_centred(list, SPRITE_ICON + icon - 1, x, y, COLOR_WHITE);
    }
}

void widget_logo(DrawList *list, float top) {
    draw_sprite_centred(list, SPRITE_LOGO, VIEW_WIDTH / 2.0F, top + WIDGET_LOGO_HEIGHT / 2.0F,
                        COLOR_WHITE);
}

void widget_dim(DrawList *list) {
    draw_fill(list, draw_bounds(list), color_fade(COLOR_INK, 0.55F));
}

void widget_panel(DrawList *list, Rect rect, const char *title) {
    draw_fill(list, (Rect){rect.x + 2, rect_bottom(rect), rect.w - 4, 6},
              color_fade(COLOR_INK, 0.5F));
    draw_plate(list, rect_inset(rect, -2, -2), COLOR_INK);
    draw_plate(list, rect, COLOR_NIGHT);
    Rect head = {rect.x + 2, rect.y + 2, rect.w - 4, WIDGET_TITLE_HEIGHT - 2};
    draw_fill(list, head, COLOR_DUSK);
    draw_fill(list, (Rect){head.x, rect_bottom(head), head.w, 2}, COLOR_INK);
    draw_text(
        list, rect_middle_x(head), rect_middle_y(head), title,
        (TextStyle){TEXT_LARGE, COLOR_CREAM, ALIGN_CENTER, rect.w - 2 * WIDGET_PADDING, true});
    draw_rim(list, rect, COLOR_SLATE);
    for (int corner = 0; corner < 4; corner++) {
        Rect stud = {corner % 2 ? rect_right(rect) - 10 : rect.x + 6,
                     corner / 2 ? rect_bottom(rect) - 10 : rect.y + 6, 4, 4};
        draw_fill(list, stud, COLOR_STONE);
    }
}

static void draw_cell(DrawList *list, Rect rect, const TableCell *cell, TextStyle style) {
    float y = rect_middle_y(rect);
    if (cell->icon != ICON_NONE) {
        widget_icon(list, cell->icon, rect.x + 12, y);
        rect = (Rect){rect.x + ICON_ROOM, rect.y, rect.w - ICON_ROOM, rect.h};
    }
    style.color = cell->color ? cell->color : style.color;
    style.align = cell->align;
    style.max_width = fmaxf(rect.w, 1);
    draw_text(list, rect.x + rect.w * (float)cell->align / 2, y, cell->text, style);
}

static void draw_cells(DrawList *list, Rect rect, const TableCell *cells, size_t count,
                       TextStyle style) {
    float spare = rect.w;
    float sharers = 0;
    for (size_t i = 0; i < count; i++) {
        spare -= cells[i].width;
        sharers += cells[i].width > 0 ? 0 : 1;
    }
    for (size_t i = 0; i < count; i++) {
        rect.w = cells[i].width > 0 ? cells[i].width : spare / sharers;
        draw_cell(list, rect_inset(rect, CELL_PADDING, 0), &cells[i], style);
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

void widget_scrollbar(DrawList *list, Rect rect, size_t first, size_t shown, size_t total) {
    if (shown >= total) {
        return;
    }
    Rect track = {rect_right(rect) + 4, rect.y, 6, rect.h};
    float length = fmaxf(track.h * (float)shown / (float)total, 20);
    float along = fminf((float)first / (float)(total - shown), 1);
    draw_plate(list, track, COLOR_INK);
    draw_plate(list, (Rect){track.x, track.y + (track.h - length) * along, track.w, length},
               COLOR_STONE);
}

void widget_stat(DrawList *list, Rect rect, const char *caption, const char *value, Color color) {
    float x = rect_middle_x(rect);
    float y = rect_middle_y(rect);
    float room = rect.w - 12;
    float size = draw_text_width(list, value, TEXT_LARGE) > room ? TEXT_BODY : TEXT_LARGE;
    draw_plate(list, rect, COLOR_SHADE);
    draw_text(list, x, y - 15, caption,
              (TextStyle){TEXT_SMALL, COLOR_MUTED, ALIGN_CENTER, room, false});
    draw_text(list, x, y + 10, value, (TextStyle){size, color, ALIGN_CENTER, room, true});
}

static const TextStyle toast_style = {TEXT_ROW, .max_width = TOAST_MAX_WIDTH};

float widget_toast_height(const DrawList *list, const char *text) {
    return draw_paragraph_height(list, text, toast_style) + 14;
}

void widget_toast(DrawList *list, float top, Icon icon, const char *text) {
    float indent = ICON_ROOM + 4;
    float width = fminf(draw_text_width(list, text, TEXT_ROW), TOAST_MAX_WIDTH) + indent + 28;
    Rect rect = {(VIEW_WIDTH - width) / 2, top, width, widget_toast_height(list, text)};
    draw_plate(list, rect, COLOR_DUSK);
    draw_rim(list, rect, COLOR_MIST);
    widget_icon(list, icon, rect.x + 24, rect_middle_y(rect));
    draw_paragraph(list, rect.x + 14 + indent, rect.y + 7, text, toast_style);
}

void widget_badge(DrawList *list, float x, float y, Align align, const char *text, Color color) {
    float width = draw_text_width(list, text, TEXT_SMALL) + 20;
    Rect rect = {x - width * (float)align / 2, y - 12, width, 24};
    draw_plate(list, rect, color_fade(COLOR_INK, 0.85F));
    draw_rim(list, rect, color_fade(color, 0.6F));
    draw_text(list, rect.x + 10, y, text, (TextStyle){TEXT_SMALL, .color = color});
}
