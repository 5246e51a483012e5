/* Long lists, a page at a time. */
#pragma once

#include "web/http/request_url.h"
#include "web/templates/json_text.h"

enum {
    PAGING_ROWS = 50,
    PAGING_MAX_ROWS = 1000
};

typedef struct {
    uint32_t offset, limit;
} Paging;

bool paging_parse(const RequestUrl *url, Paging *paging, Error **error);
/* For a list of unknown length: adds the offsets of the pages before and after, and numbers the
 * pages up to the next. */
void paging_add_links(json_t *page, Paging paging, bool has_more);
/* The same for a list of `total` rows, with its last page too. */
void paging_add_counted_links(json_t *page, Paging paging, uint32_t total);
