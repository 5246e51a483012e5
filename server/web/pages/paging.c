#include "web/pages/paging.h"

enum {
    NEAR_PAGES = 1 /* numbered on each side of this one */
};

bool paging_parse(const RequestUrl *url, Paging *paging, Error **error) {
    *paging = (Paging){.limit = PAGING_ROWS};
    return request_url_number(url, "offset", 0, INT32_MAX, &paging->offset, error) &&
           request_url_number(url, "limit", 1, PAGING_MAX_ROWS, &paging->limit, error);
}

static json_t *link_to(uint32_t offset) {
    return json_pack("{s:I}", "offset", (json_int_t)offset);
}

/* The first, the last and those near this one. Pages count from 0 here. */
static json_t *number_pages(Paging paging, int64_t last) {
    g_assert(paging.limit > 0);
    int64_t current = (paging.offset + paging.limit / 2) / paging.limit;
    json_t *pages = json_array();
    for (int64_t at = 0, before = -1; at <= last && last > 0;) {
        json_array_append_new(pages, json_pack("{s:I, s:I, s:b, s:b}", "number", (json_int_t)at + 1,
                                               "offset", (json_int_t)at * paging.limit, "current",
                                               at == current, "after_gap", at > before + 1));
        before = at;
        int64_t next = at < current + NEAR_PAGES ? MIN(current - NEAR_PAGES, last) : last;
        at = MAX(at + 1, next);
    }
    return pages;
}

static void add_links(json_t *page, Paging paging, bool has_more, uint32_t last_page) {
    uint32_t before = paging.offset - MIN(paging.offset, paging.limit);
    json_object_set_new(page, "offset", json_integer(paging.offset));
    json_object_set_new(page, "limit", json_integer(paging.limit));
    json_object_set_new(page, "previous", paging.offset > 0 ? link_to(before) : json_null());
    json_object_set_new(page, "next",
                        has_more ? link_to(paging.offset + paging.limit) : json_null());
    json_object_set_new(page, "pages", number_pages(paging, last_page));
}

void paging_add_links(json_t *page, Paging paging, bool has_more) {
    add_links(page, paging, has_more, paging.offset / paging.limit + has_more);
}

void paging_add_counted_links(json_t *page, Paging paging, uint32_t total) {
    bool has_more = paging.offset + paging.limit < total;
    uint32_t last_page = total > 0 ? (total - 1) / paging.limit : 0;
    add_links(page, paging, has_more, last_page);
    json_object_set_new(page, "last", has_more ? link_to(last_page * paging.limit) : json_null());
}
