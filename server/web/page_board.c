/* A board, its race, and the list of boards. */
#include "base/macros.h"
#include "web/page.h"

enum {
    RACERS = 10,
    MAX_MATCHES = 200
};

static json_t *new_page(const PageRequest *request, const StoreBoard *board, uint32_t total,
                        json_t *entries, Paging paging) {
    json_t *page =
        json_pack("{s:I, s:o, s:o, s:s}", "total", (json_int_t)total, "entries", entries, "board",
                  board_to_json(request, board), "q", request_url_text(request->url, "q"));
    bool has_more = paging.offset + paging.limit < total;
    paging_add_links(page, paging, has_more);
    json_int_t last = total > 0 ? (total - 1) / paging.limit * paging.limit : 0;
    json_object_set_new(page, "last", has_more ? json_pack("{s:I}", "offset", last) : json_null());
    return page;
}

static json_t *list_ranks(const PageRequest *request, const StoreBoard *board, Paging paging,
                          Error **error) {
    AUTO_CLEAR(StorePage) found = {0};
    StorePageQuery query = {.board = board->name, .offset = paging.offset, .limit = paging.limit};
    if (!store_page(request->reader, &query, &found, error)) {
        return NULL;
    }
    return new_page(request, board, found.total, rows_to_json(found.rows, 0, paging.limit, NULL),
                    paging);
}

static json_t *list_matches(const PageRequest *request, const StoreBoard *board, const char *text,
                            Paging paging, Error **error) {
    if (g_utf8_strlen(text, -1) > NAME_SIZE) {
        return error_null(error, ERROR_MALFORMED, "no name is as long as that search");
    }
    g_autoptr(GArray) rows = store_search(request->reader, board->name, text, MAX_MATCHES, error);
    if (!rows) {
        return NULL;
    }
    json_t *entries = rows_to_json(rows, paging.offset, paging.limit, NULL);
    json_t *page = new_page(request, board, rows->len, entries, paging);
    json_object_set_new(page, "truncated", json_boolean(rows->len == MAX_MATCHES));
    return page;
}

json_t *page_board(const PageRequest *request, Error **error) {
    StoreBoard board;
    Paging paging;
    if (!page_find_board(request, request->subject, &board, error) ||
        !paging_parse(request, &paging, error)) {
        return NULL;
    }
    AUTO_FREE char *text = g_strstrip(g_strdup(request_url_text(request->url, "q")));
    return *text ? list_matches(request, &board, text, paging, error)
                 : list_ranks(request, &board, paging, error);
}

json_t *page_race(const PageRequest *request, Error **error) {
    StoreBoard board;
    return page_find_board(request, request->subject, &board, error)
               ? list_ranks(request, &board, (Paging){.limit = RACERS}, error)
               : NULL;
}

json_t *page_boards(const PageRequest *request, Error **error) {
    Paging paging;
    g_autoptr(GArray) boards =
        paging_parse(request, &paging, error)
            ? store_boards(request->reader, paging.offset, paging.limit + 1, error)
            : NULL;
    if (!boards) {
        return NULL;
    }
    json_t *list = json_array();
    for (guint i = 0; i < MIN(boards->len, paging.limit); i++) {
        json_array_append_new(list, board_to_json(request, &g_array_index(boards, StoreBoard, i)));
    }
    json_t *page = json_pack("{s:o}", "boards", list);
    paging_add_links(page, paging, boards->len > paging.limit);
    return page;
}
