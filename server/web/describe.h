/* The pieces that several pages are made of: boards, rows and paging. */
#pragma once

#include "web/page.h"

enum {
    PAGING_ROWS = 50,
    PAGING_MAX_ROWS = 1000
};

typedef struct {
    uint32_t offset, limit;
} Paging;

bool describe_read_paging(const Visit *visit, Paging *paging, Error **error);
/* Adds the offsets of the pages before and after. */
void describe_paging(json_t *page, Paging paging, bool has_more);

/* The board that a visitor means, even if nobody is on it. A day that has not opened has none. */
bool describe_find_board(const Visit *visit, const char *text, StoreBoard *board, Error **error);

/* `id` is a StoreBoard's name. */
json_t *describe_course(const Visit *visit, const char *id);
/* The same, with the number of players. */
json_t *describe_board(const Visit *visit, const StoreBoard *board);

/* Up to `count` StoreRows from `first`. With a visit, each names its board. */
json_t *describe_rows(const GArray *rows, guint first, guint count, const Visit *visit);
json_t *describe_row(const StoreRow *row);
