/* The cursor and the scrolling of a table, which its screen draws. */
#pragma once

#include "game/app/screen.h"

typedef struct {
    Rect rect; /* of the rows that show */
    size_t count;
    size_t cursor, first;
} Rows;

void rows_set_count(Rows *rows, size_t count);
/* Moves the cursor there, and scrolls it to the middle. */
void rows_centre_on(Rows *rows, size_t index);

/* Up and down, by a row, a page or to the end. False for other actions. */
bool rows_act(Rows *rows, App *app, Actions actions);
/* The wheel and clicks. True for a click on the row that has the cursor already. */
bool rows_point(Rows *rows, const AppEvent *event);

/* One past the last row that shows. */
size_t rows_end(const Rows *rows);
void rows_draw_row(const Rows *rows, DrawList *list, size_t index, const Cell *cells, size_t count,
                   unsigned flags);
/* The head above the rows, and the scroll bar beside them. */
void rows_draw_frame(const Rows *rows, DrawList *list, const Cell *head, size_t count);
/* In place of the rows. */
void rows_draw_message(const Rows *rows, DrawList *list, const char *text);
