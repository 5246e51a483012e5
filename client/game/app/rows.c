#include "game/app/rows.h"

#include "base/macros.h"

enum {
    ROWS_PER_NOTCH = 3
};

static int64_t shown(const Rows *rows) {
    return (int64_t)(rows->rect.h / WIDGET_ROW_HEIGHT);
}

static void place(Rows *rows, int64_t cursor, int64_t first) {
    int64_t count = (int64_t)rows->count;
    cursor = MAX(MIN(cursor, count - 1), 0);
    first = CLAMP(first, cursor - shown(rows) + 1, cursor);
    rows->cursor = (size_t)cursor;
    rows->first = (size_t)MAX(MIN(first, count - shown(rows)), 0);
}

static void move(Rows *rows, int64_t by, int64_t scroll) {
    place(rows, (int64_t)rows->cursor + by, (int64_t)rows->first + scroll);
}

void rows_set_count(Rows *rows, size_t count) {
    rows->count = count;
    move(rows, 0, 0);
}

void rows_centre_on(Rows *rows, size_t index) {
    place(rows, (int64_t)index, (int64_t)index - shown(rows) / 2);
}

bool rows_act(Rows *rows, App *app, Actions actions) {
    int64_t sign = actions & (ACTION_UP | ACTION_PAGE_UP | ACTION_FIRST) ? -1 : 1;
    size_t before = rows->cursor;
    if (actions & (ACTION_UP | ACTION_DOWN)) {
        move(rows, sign, 0);
    } else if (actions & (ACTION_PAGE_UP | ACTION_PAGE_DOWN)) {
        move(rows, sign * shown(rows), sign * shown(rows));
    } else if (actions & (ACTION_FIRST | ACTION_LAST)) {
        move(rows, sign * (int64_t)rows->count, 0);
    } else {
        return false;
    }
    if (rows->cursor != before) {
        app_play_sound(app, SOUND_MENU_MOVE);
    }
    return true;
}

bool rows_point(Rows *rows, const AppEvent *event) {
    if (event->kind == APP_EVENT_WHEEL) {
        move(rows, -(int64_t)event->y * ROWS_PER_NOTCH, -(int64_t)event->y * ROWS_PER_NOTCH);
    }
    if (event->kind != APP_EVENT_POINTER || !event->down ||
        !rect_contains(rows->rect, (float)event->x, (float)event->y)) {
        return false;
    }
    size_t index = rows->first + (size_t)(((float)event->y - rows->rect.y) / WIDGET_ROW_HEIGHT);
    bool again = index == rows->cursor;
    if (index >= rows_end(rows)) {
        return false;
    }
    rows->cursor = index;
    return again;
}

size_t rows_end(const Rows *rows) {
    return MIN(rows->count, rows->first + (size_t)shown(rows));
}

static Rect row_rect(const Rows *rows, float line) {
    return (Rect){rows->rect.x, rows->rect.y + line * WIDGET_ROW_HEIGHT, rows->rect.w,
                  WIDGET_ROW_HEIGHT};
}

void rows_draw_row(const Rows *rows, DrawList *list, size_t index, const Cell *cells, size_t count,
                   unsigned flags) {
    widget_table_row(list, row_rect(rows, (float)(index - rows->first)), cells, count,
                     flags | (index == rows->cursor ? WIDGET_FOCUSED : 0));
}

void rows_draw_frame(const Rows *rows, DrawList *list, const Cell *head, size_t count) {
    widget_table_head(list, row_rect(rows, -1), head, count);
    widget_scrollbar(list, rows->rect, rows->first, (size_t)shown(rows), rows->count);
}

void rows_draw_message(const Rows *rows, DrawList *list, const char *text) {
    TextStyle style = {.color = COLOR_MUTED, .align = ALIGN_CENTER, .max_width = rows->rect.w - 80};
    float top = rows->rect.y + (rows->rect.h - draw_paragraph_height(list, text, style)) / 2;
    draw_paragraph(list, rows->rect.x + rows->rect.w / 2, top, text, style);
}
