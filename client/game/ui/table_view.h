/* The cursor and the scrolling of a table, whose rows its screen fills in as they are drawn. */
#pragma once

#include "game/ui/ui.h"

enum {
    TABLE_MAX_COLUMNS = 5
};

typedef struct {
    Rect rect; /* of the rows that show */
    float row_height;
    size_t count;
    size_t cursor;
    double scroll;  /* rows that are hidden above, of which the last may show in part */
    bool tap_opens; /* there is only one thing to do with a row, so a finger need not choose it
                       first */
} TableView;

typedef struct Screen Screen;

typedef struct {
    TableCell head[TABLE_MAX_COLUMNS];
    size_t columns;
    /* The cells start as the head's, with no text. Returns whether the row is the player's own. */
    bool (*fill_row)(Screen *screen, size_t index, TableCell *cells);
    const char *empty; /* shown if there are no rows */
} TableContent;

/* Its head and rows go in `room`. */
void table_view_place(TableView *table, const Canvas *canvas, Rect room);

void table_view_set_count(TableView *table, size_t count);
/* Moves the cursor there, and scrolls it to the middle. */
void table_view_centre_on(TableView *table, size_t index);

/* Up and down, by a row, a page or to the end. False for other actions. */
bool table_view_act(TableView *table, Ui *ui, Actions actions);
/* The wheel and clicks. True for a click on the row that has the cursor already. */
bool table_view_point(TableView *table, const AppEvent *event);
/* The same for a finger. */
bool table_view_tap(TableView *table, float x, float y);
/* Downwards, taking the cursor along. False if it is at that end already. */
bool table_view_scroll(TableView *table, float px);

/* The first row that shows, and one past the last. */
size_t table_view_first(const TableView *table);
size_t table_view_end(const TableView *table);
void table_view_draw(const TableView *table, DrawList *list, const TableContent *content,
                     Screen *screen);
