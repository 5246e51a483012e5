/* The cursor and the scrolling of a table, which its screen draws. */
#pragma once

#include "game/ui/ui.h"

typedef struct {
    Rect rect; /* of the rows that show */
    size_t count;
    size_t cursor, first;
} TableView;

/* An empty table with this many rows showing, `top` px down in `room`. */
TableView table_view_in(Rect room, float top, unsigned rows);

void table_view_set_count(TableView *table, size_t count);
/* Moves the cursor there, and scrolls it to the middle. */
void table_view_centre_on(TableView *table, size_t index);

/* Up and down, by a row, a page or to the end. False for other actions. */
bool table_view_act(TableView *table, Ui *ui, Actions actions);
/* The wheel and clicks. True for a click on the row that has the cursor already. */
bool table_view_point(TableView *table, const AppEvent *event);

/* One past the last row that shows. */
size_t table_view_end(const TableView *table);
void table_view_draw_row(const TableView *table, DrawList *list, size_t index,
                         const TableCell *cells, size_t count, unsigned flags);
/* The head above the rows, and the scroll bar beside them. */
void table_view_draw_frame(const TableView *table, DrawList *list, const TableCell *head,
                           size_t count);
/* In place of the rows. */
void table_view_draw_message(const TableView *table, DrawList *list, const char *text);
