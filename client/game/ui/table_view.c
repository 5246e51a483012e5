#include "game/ui/table_view.h"

#include <math.h>

enum {
    ROWS_PER_NOTCH = 3,
    SCROLLBAR_ROOM = 10
};

/* Rows that have room, of which the last may have only some. */
static double shown(const TableView *table) {
    return table->rect.h > table->row_height ? (double)(table->rect.h / table->row_height) : 1;
}

static void scroll_to(TableView *table, double scroll) {
    table->scroll = MAX(MIN(scroll, (double)table->count - shown(table)), 0);
}

static void place(TableView *table, double cursor, double scroll) {
    cursor = MAX(MIN(cursor, (double)table->count - 1), 0);
    table->cursor = (size_t)cursor;
    scroll_to(table, CLAMP(scroll, cursor - shown(table) + 1, cursor));
}

static void move(TableView *table, double by, double scroll) {
    place(table, (double)table->cursor + by, table->scroll + scroll);
}

void table_view_place(TableView *table, const Canvas *canvas, Rect room) {
    table->row_height = widget_row_height(canvas);
    table->rect = (Rect){room.x, room.y + WIDGET_ROW_HEIGHT, room.w, room.h - WIDGET_ROW_HEIGHT};
    if (!canvas->compact) {
        table->rect.w -= SCROLLBAR_ROOM;
        table->rect.h = floorf(table->rect.h / table->row_height) * table->row_height;
    }
    move(table, 0, 0);
}

void table_view_set_count(TableView *table, size_t count) {
    table->count = count;
    move(table, 0, 0);
}

void table_view_centre_on(TableView *table, size_t index) {
    place(table, (double)index, (double)index - floor(shown(table) / 2));
}

bool table_view_act(TableView *table, Ui *ui, Actions actions) {
    double sign = actions & (ACTION_UP | ACTION_PAGE_UP | ACTION_FIRST) ? -1 : 1;
    size_t before = table->cursor;
    if (actions & (ACTION_UP | ACTION_DOWN)) {
        move(table, sign, 0);
    } else if (actions & (ACTION_PAGE_UP | ACTION_PAGE_DOWN)) {
        move(table, sign * floor(shown(table)), sign * floor(shown(table)));
    } else if (actions & (ACTION_FIRST | ACTION_LAST)) {
        move(table, sign * (double)table->count, 0);
    } else {
        return false;
    }
    if (table->cursor != before) {
        ui_play_sound(ui, SOUND_MENU_MOVE);
    }
    return true;
}

/* Moves the cursor to the row there. False if there is none. */
static bool choose_row_at(TableView *table, float x, float y) {
    double row = floor(table->scroll + (double)((y - table->rect.y) / table->row_height));
    if (!rect_contains(table->rect, x, y) || row >= (double)table->count) {
        return false;
    }
    place(table, row, table->scroll);
    return true;
}

bool table_view_point(TableView *table, const AppEvent *event) {
    size_t before = table->cursor;
    if (event->kind == APP_EVENT_WHEEL) {
        move(table, -(double)event->y * ROWS_PER_NOTCH, -(double)event->y * ROWS_PER_NOTCH);
    }
    return event->kind == APP_EVENT_POINTER && event->down &&
           choose_row_at(table, (float)event->x, (float)event->y) && table->cursor == before;
}

bool table_view_tap(TableView *table, float x, float y) {
    size_t before = table->cursor;
    return choose_row_at(table, x, y) && (table->tap_opens || table->cursor == before);
}

bool table_view_scroll(TableView *table, float px) {
    double before = table->scroll;
    scroll_to(table, before + (double)(px / table->row_height));
    double last_whole = floor(table->scroll + shown(table) + 1e-6) - 1;
    place(table, CLAMP((double)table->cursor, ceil(table->scroll), last_whole), table->scroll);
    return table->scroll != before;
}

size_t table_view_first(const TableView *table) {
    return (size_t)table->scroll;
}

size_t table_view_end(const TableView *table) {
    return MIN(table->count, (size_t)ceil(table->scroll + shown(table)));
}

void table_view_draw(const TableView *table, DrawList *list, const TableContent *content,
                     Screen *screen) {
    Rect rect = table->rect;
    widget_table_head(list, (Rect){rect.x, rect.y - WIDGET_ROW_HEIGHT, rect.w, WIDGET_ROW_HEIGHT},
                      content->head, content->columns);
    widget_scrollbar(list, rect, (float)table->scroll, (float)shown(table), (float)table->count);
    draw_clip(list, rect);
    if (table->count == 0) {
        widget_text(list, rect_inset(rect, rect.w / 17, 0), (MenuItem){.label = content->empty},
                    (TextStyle){.color = COLOR_MUTED, .align = ALIGN_CENTER});
    }
    rect.h = table->row_height;
    for (size_t row = table_view_first(table); row < table_view_end(table); row++) {
        TableCell cells[TABLE_MAX_COLUMNS];
        for (size_t i = 0; i < content->columns; i++) {
            cells[i] = content->head[i];
            cells[i].text = NULL;
        }
        unsigned flags = content->fill_row(screen, row, cells) ? WIDGET_MARKED : 0;
        rect.y = table->rect.y + (float)((double)row - table->scroll) * rect.h;
        widget_table_row(list, rect, cells, content->columns,
                         flags | (row == table->cursor ? WIDGET_FOCUSED : 0));
    }
}
