/* The half of page.h that says where things go. */
#include "game/ui/page.h"

#include <string.h>

enum {
    MARGIN = 4, /* around a panel that fills the stage */
    COMPACT_PADDING = 12,
    LOW_PADDING = 8,
    COLUMN_GAP = 16,
    WIDEST = 760,
    LOW_STAGE = 480, /* a phone on its side is lower than this */
    TWO_COLUMNS_WIDTH = 600,
    LOW_TWO_COLUMNS_WIDTH = 500,
    RAIL_WIDTH = 164,
    WIDE_RAIL_WIDTH = 236,
    MAIN_BUTTON_HEIGHT = 56,
    BACK_WIDTH = 56,
    STAT_HEIGHT = 64,
    STAT_WIDTH = 110,
};

typedef struct {
    MenuEntry *entries[MENU_MAX_ENTRIES];
    size_t count;
} EntryList;

static EntryList list_area(Menu *menu, MenuArea area) {
    EntryList list = {0};
    for (MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (entry->area == area) {
            list.entries[list.count++] = entry;
        }
    }
    return list;
}

static void move_area(Menu *menu, MenuArea area, float dx, float dy) {
    for (MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (entry->area == area) {
            entry->rect.x += dx;
            entry->rect.y += dy;
        }
    }
}

/* Of a keyboard, whose rows stay whole. */
static bool is_key(const MenuEntry *entry) {
    return entry->item.label && strlen(entry->item.label) == 1;
}

static float least_width(const MenuEntry *entry) {
    const MenuItem *item = &entry->item;
    if (entry->kind == ENTRY_STAT) {
        return fmaxf(draw_text_width(NULL, item->value, TEXT_ROW) + 12, STAT_WIDTH);
    }
    return is_key(entry) ? 0 : draw_text_width(NULL, item->label, TEXT_ROW) + 12;
}

/* Once its width is known. */
static float height_of(const Canvas *canvas, MenuEntry *entry) {
    float height = widget_control_height(canvas);
    if (entry->kind == ENTRY_TEXT) {
        height = widget_text_height(entry->item, entry->style, entry->rect.w);
    } else if (entry->kind == ENTRY_STAT) {
        height = STAT_HEIGHT;
    } else if (entry->kind == ENTRY_TABLE) {
        height = WIDGET_ROW_HEIGHT + widget_row_height(canvas);
    } else if (entry->kind == ENTRY_PICTURE || entry->height > 0) {
        height = 0;
    } else if (entry->kind == ENTRY_SLIDER) {
        height = widget_slider_height(canvas, entry->rect.w);
    } else if (entry->kind == ENTRY_ITEM) {
        height = widget_item_fit(canvas, &entry->item, entry->rect.w);
    }
    return fmaxf(height, entry->height);
}

static float gap_beside(const Canvas *canvas, const MenuEntry *entry) {
    return entry->kind == ENTRY_STAT || (canvas->compact && is_key(entry)) ? MENU_GAP
                                                                           : MENU_BUTTON_GAP;
}

/* Across `room`, `per_row` at a time. Returns whether each is as wide as it needs to be. */
static bool share_width(const Canvas *canvas, MenuEntry *const *entries, size_t count,
                        size_t per_row, Rect room) {
    bool fits = true;
    for (size_t first = 0; first < count; first += per_row) {
        size_t end = MIN(first + per_row, count);
        float gap = gap_beside(canvas, entries[first]);
        float shares = 0;
        for (size_t i = first; i < end; i++) {
            shares += fmaxf(entries[i]->share, 1);
        }
        float unit = (room.w - gap * (float)(end - first - 1)) / shares;
        float x = room.x;
        for (size_t i = first; i < end; i++) {
            entries[i]->rect.x = x;
            entries[i]->rect.w = unit * fmaxf(entries[i]->share, 1);
            x += entries[i]->rect.w + gap;
            fits &= entries[i]->rect.w >= least_width(entries[i]);
        }
    }
    return fits;
}

/* From the top of `room`, in rows of about equal length. Returns their height, with a gap after. */
static float place_line(const Canvas *canvas, MenuEntry *const *entries, size_t count,
                        size_t per_row, Rect room) {
    if (count == 0 || per_row == 0) {
        return 0;
    }
    while (per_row > 1 && canvas->compact && !share_width(canvas, entries, count, per_row, room)) {
        per_row--;
    }
    size_t rows = (count + per_row - 1) / per_row;
    per_row = (count + rows - 1) / rows;
    share_width(canvas, entries, count, per_row, room);
    float y = room.y;
    for (size_t first = 0; first < count; first += per_row) {
        size_t end = MIN(first + per_row, count);
        float height = 0;
        for (size_t i = first; i < end; i++) {
            height = fmaxf(height, height_of(canvas, entries[i]));
        }
        for (size_t i = first; i < end; i++) {
            entries[i]->rect.y = y;
            entries[i]->rect.h = height;
        }
        y += height > 0 ? height + MENU_GAP : 0;
    }
    return y - room.y;
}

/* From room.y down, stretching by room.h. Returns where the next line would go. */
static float place_column(Menu *menu, MenuArea area, Rect room) {
    const Canvas *canvas = &menu->ui->canvas;
    EntryList list = list_area(menu, area);
    for (size_t first = 0, end = 1; first < list.count; first = end++) {
        while (end < list.count && list.entries[end]->continues_line) {
            end++;
        }
        MenuEntry *entry = list.entries[first];
        if (room.y > 0) {
            room.y += canvas->compact ? fminf(entry->gap, COMPACT_PADDING) : entry->gap;
        }
        room.y += place_line(canvas, list.entries + first, end - first, end - first, room);
        if (entry->stretches) {
            entry->rect.h += room.h;
            room.y += room.h;
            room.h = 0;
        }
    }
    return room.y;
}

/* From (0, 0), stretching to `height` if they can. Returns how tall they are. */
static float place_columns(Menu *menu, float width, float height, bool side_by_side) {
    Rect first = {0, 0, side_by_side ? (width - COLUMN_GAP) / 2 : width, 0};
    float first_end = place_column(menu, AREA_FIRST_COLUMN, first);
    Rect second = {width - first.w, side_by_side ? 0 : first_end, first.w, 0};
    float second_end = place_column(menu, AREA_SECOND_COLUMN, second);
    first.h = fmaxf(height + MENU_GAP - (side_by_side ? first_end : second_end), 0);
    float stretched_end = place_column(menu, AREA_FIRST_COLUMN, first);
    float stretched = side_by_side ? 0 : stretched_end - first_end;
    second.y += stretched;
    second.h = fmaxf(height + MENU_GAP - second_end - stretched, 0);
    return fmaxf(stretched_end, place_column(menu, AREA_SECOND_COLUMN, second)) - MENU_GAP;
}

/* From (0, 0), with the main one alone at the bottom if `stacked`. Returns how tall they are. */
static float place_buttons(Menu *menu, float width, size_t per_row, bool stacked) {
    const Canvas *canvas = &menu->ui->canvas;
    EntryList list = list_area(menu, AREA_BUTTONS);
    Rect room = {0, 0, width, 0};
    if (!stacked || list.count == 0) {
        return place_line(canvas, list.entries, list.count, per_row, room) - MENU_GAP;
    }
    room.y = place_line(canvas, list.entries + 1, list.count - 1, per_row, room);
    list.entries[0]->rect = (Rect){0, room.y, width, MAIN_BUTTON_HEIGHT};
    return room.y + MAIN_BUTTON_HEIGHT;
}

/* The buttons down the right of `inside`, which they narrow. */
static void place_rail(Menu *menu, Rect *inside) {
    float width = RAIL_WIDTH;
    float height = place_buttons(menu, width, 1, true);
    if (height > inside->h) {
        width = WIDE_RAIL_WIDTH;
        height = place_buttons(menu, width, 2, true);
    }
    move_area(menu, AREA_BUTTONS, inside->x + inside->w - width, inside->y + inside->h - height);
    inside->w -= width + COLUMN_GAP;
}

/* The buttons in `width` from (0, 0). Returns how tall they are. */
static float place_foot(Menu *menu, float width, bool side_by_side) {
    const Canvas *canvas = &menu->ui->canvas;
    EntryList list = list_area(menu, AREA_BUTTONS);
    bool stacked = canvas->compact && width < LOW_TWO_COLUMNS_WIDTH && list.count > 2;
    if (side_by_side && list.count == 1 && list.entries[0]->goes_back) {
        width = (width - COLUMN_GAP) / 2;
    }
    return place_buttons(menu, width, list.count, stacked);
}

/* With some of what is around it, so that headings come into view too. */
static void scroll_to_focus(const Menu *menu) {
    const MenuEntry *focus = menu_focused(menu);
    float *scroll = &menu->cursor->scroll;
    if (menu->cursor->follows_focus && focus && menu_entry_scrolls(focus)) {
        float around = fmaxf((menu->body.h - focus->rect.h) / 3, 0);
        *scroll = float_clamp(*scroll, rect_bottom(focus->rect) + around - menu->body.h,
                              focus->rect.y - around);
    }
    *scroll = float_clamp(*scroll, 0, menu->overflow);
}

/* Into the body. The shorter of two columns stops at its end, so that it stays in view. */
static void scroll_column(Menu *menu, MenuArea area, bool side_by_side) {
    EntryList list = list_area(menu, area);
    float scroll = menu->cursor->scroll;
    if (side_by_side && list.count > 0) {
        scroll =
            float_clamp(rect_bottom(list.entries[list.count - 1]->rect) - menu->body.h, 0, scroll);
    }
    for (size_t i = 0; i < list.count; i++) {
        list.entries[i]->scrolled = scroll;
    }
    move_area(menu, area, menu->body.x, menu->body.y - scroll);
}

static const MenuEntry *find_stretcher(const Menu *menu) {
    for (size_t i = 0; i < menu->count; i++) {
        if (menu->entries[i].stretches) {
            return &menu->entries[i];
        }
    }
    return NULL;
}

static void move_way_back_to_title(Menu *menu) {
    for (MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (entry->goes_back) {
            entry->area = AREA_TITLE;
            entry->rect = (Rect){MENU_GAP, MENU_GAP + 1, BACK_WIDTH, CANVAS_MIN_TARGET};
            return;
        }
    }
}

void page_place(Menu *menu, PageShape shape) {
    const Canvas *canvas = &menu->ui->canvas;
    bool compact = canvas->compact;
    bool low = compact && canvas->height < LOW_STAGE;
    Rect room = rect_inset(canvas_stage(canvas), MARGIN, MARGIN);
    room.h -= compact && menu->touch ? 0 : WIDGET_HINTS_HEIGHT;
    if (compact) {
        move_way_back_to_title(menu);
    }
    /* Where height is scarce, a table or a chart gets all of it. */
    bool fills = compact && find_stretcher(menu);
    bool rail = low && fills && room.w > LOW_TWO_COLUMNS_WIDTH && menu_find_in(menu, AREA_BUTTONS);
    float width = fminf(low && (rail || menu->in_second_column) ? WIDEST : shape.width, room.w);
    float side = shape.bare || compact ? COMPACT_PADDING : WIDGET_PADDING;
    float bottom = shape.bare ? 0 : low ? LOW_PADDING : side;
    float top = shape.bare ? 0 : WIDGET_TITLE_HEIGHT + bottom;

    /* Until the panel's own place is known, all is measured from its corner. */
    Rect body = {side, top, width - 2 * side, room.h - top - bottom};
    if (rail) {
        place_rail(menu, &body);
    }
    bool side_by_side =
        menu->in_second_column && body.w >= (low ? LOW_TWO_COLUMNS_WIDTH : TWO_COLUMNS_WIDTH);
    float gap = compact ? MENU_BUTTON_GAP : MENU_GAP;
    float foot = rail || !menu_find_in(menu, AREA_BUTTONS)
                     ? 0
                     : gap + place_foot(menu, body.w, side_by_side);
    float frame = top + foot + bottom;
    float wanted =
        fmaxf(place_columns(menu, body.w, 0, side_by_side) + frame, compact ? 0 : shape.height);
    float height = fills ? room.h : fminf(wanted, room.h);
    body.h = height - frame;
    menu->overflow = fmaxf(place_columns(menu, body.w, body.h, side_by_side) - body.h - 0.5F, 0);

    float x = floorf(room.x + (room.w - width) / 2);
    float y = compact && menu->at_top ? room.y : floorf(room.y + (room.h - height) / 2);
    menu->panel = (Rect){x, y, width, height};
    menu->body = (Rect){x + body.x, y + body.y, body.w, body.h};
    scroll_to_focus(menu);
    move_area(menu, AREA_TITLE, x, y);
    scroll_column(menu, AREA_FIRST_COLUMN, side_by_side);
    scroll_column(menu, AREA_SECOND_COLUMN, side_by_side);
    move_area(menu, AREA_BUTTONS, rail ? x : menu->body.x,
              rail ? y : rect_bottom(menu->body) + gap);
}

Rect page_message_room(const Menu *menu) {
    Rect room = canvas_stage(&menu->ui->canvas);
    if (!menu->ui->canvas.compact) {
        return room;
    }
    const MenuEntry *button = menu_find_in(menu, AREA_BUTTONS);
    if (button && rect_bottom(button->rect) > room.h - 2 * MAIN_BUTTON_HEIGHT) {
        Rect body = rect_inset(menu->body, -MENU_GAP, 0);
        const MenuEntry *stretcher = find_stretcher(menu);
        if (stretcher && menu->overflow == 0) {
            body.h = rect_bottom(stretcher->rect) - body.y; /* controls may follow it */
        }
        return body;
    }
    return rect_inset(room, 0, MARGIN);
}
