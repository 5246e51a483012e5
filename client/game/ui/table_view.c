#include "game/ui/table_view.h"

enum {
    ROWS_PER_NOTCH = 3,
    SCROLLBAR_ROOM = 10
};

TableView table_view_in(Rect room, float top, unsigned rows) {
    return (TableView){
        .rect = {room.x, room.y + top, room.w - SCROLLBAR_ROOM, (float)rows * WIDGET_ROW_HEIGHT}};
}

static int64_t shown(const TableView *table) {
    return (int64_t)(table->rect.h / WIDGET_ROW_HEIGHT);
}

static void place(TableView *table, int64_t cursor, int64_t first) {
    int64_t count = (int64_t)table->count;
    cursor = MAX(MIN(cursor, count - 1), 0);
    first = CLAMP(first, cursor - shown(table) + 1, cursor);
    table->cursor = (size_t)cursor;
    table->first = (size_t)MAX(MIN(first, count - shown(table)), 0);
}

static void move(TableView *table, int64_t by, int64_t scroll) {
    place(table, (int64_t)table->cursor + by, (int64_t)table->first + scroll);
}

void table_view_set_count(TableView *table, size_t count) {
    table->count = count;
    move(table, 0, 0);
}

void table_view_centre_on(TableView *table, size_t index) {
    place(table, (int64_t)index, (int64_t)index - shown(table) / 2);
}

bool table_view_act(TableView *table, Ui *ui, Actions actions) {
    int64_t sign = actions & (ACTION_UP | ACTION_PAGE_UP | ACTION_FIRST) ? -1 : 1;
    size_t before = table->cursor;
    if (actions & (ACTION_UP | ACTION_DOWN)) {
        move(table, sign, 0);
    } else if (actions & (ACTION_PAGE_UP | ACTION_PAGE_DOWN)) {
        move(table, sign * shown(table), sign * shown(table));
    } else if (actions & (ACTION_FIRST | ACTION_LAST)) {
        move(table, sign * (int64_t)table->count, 0);
    } else {
        return false;
    }
    if (table->cursor != before) {
        ui_play_sound(ui, SOUND_MENU_MOVE);
    }
    return true;
}

bool table_view_point(TableView *table, const AppEvent *event) {
    if (event->kind == APP_EVENT_WHEEL) {
        move(table, -(int64_t)event->y * ROWS_PER_NOTCH, -(int64_t)event->y * ROWS_PER_NOTCH);
    }
    if (event->kind != APP_EVENT_POINTER || !event->down ||
        !rect_contains(table->rect, (float)event->x, (float)event->y)) {
        return false;
    }
    size_t index = table->first + (size_t)(((float)event->y - table->rect.y) / WIDGET_ROW_HEIGHT);
    bool again = index == table->cursor;
    if (index >= table_view_end(table)) {
        return false;
    }
    table->cursor = index;
    return again;
}

size_t table_view_end(const TableView *table) {
    return MIN(table->count, table->first + (size_t)shown(table));
}

static Rect row_rect(const TableView *table, float line) {
    return (Rect){table->rect.x, table->rect.y + line * WIDGET_ROW_HEIGHT, table->rect.w,
                  WIDGET_ROW_HEIGHT};
}

void table_view_draw_row(const TableView *table, DrawList *list, size_t index,
                         const TableCell *cells, size_t count, unsigned flags) {
    widget_table_row(list, row_rect(table, (float)(index - table->first)), cells, count,
                     flags | (index == table->cursor ? WIDGET_FOCUSED : 0));
}

void table_view_draw_frame(const TableView *table, DrawList *list, const TableCell *head,
                           size_t count) {
    widget_table_head(list, row_rect(table, -1), head, count);
    widget_scrollbar(list, table->rect, table->first, (size_t)shown(table), table->count);
}

void table_view_draw_message(const TableView *table, DrawList *list, const char *text) {
    TextStyle style = {
        .color = COLOR_MUTED, .align = ALIGN_CENTER, .max_width = table->rect.w - 80};
    float top = table->rect.y + (table->rect.h - draw_paragraph_height(list, text, style)) / 2;
    draw_paragraph(list, table->rect.x + table->rect.w / 2, top, text, style);
}
