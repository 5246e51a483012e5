/* A board, its race, and the list of boards. */
#include "base/macros.h"
#include "web/pages/page.h"

enum {
    RACERS = 10,
    MAX_MATCHES = 200
};

static json_t *new_page(const PageRequest *request, const StoreBoard *board, uint32_t total,
                        json_t *entries, Paging paging) {
    json_t *page =
        json_pack("{s:I, s:o, s:o, s:s}", "total", (json_int_t)total, "entries", entries, "board",
                  board_to_json(request, board), "q", request_url_text(request->url, "q"));
    json_object_set_new(page, "series", series_to_json(request, board));
    paging_add_counted_links(page, paging, total);
    return page;
}

/* `around` may be NULL. */
static json_t *list_ranks(const PageRequest *request, const StoreBoard *board, Paging paging,
                          const StorePlayer *around, Error **error) {
    AUTO_CLEAR(StorePage) found = {0};
    StorePageQuery query = {board->name, paging.offset, paging.limit, around ? &around->key : NULL,
                            .around = around};
    if (!store_page(request->reader, &query, &found, error)) {
        return NULL;
    }
    if (around && !found.own.rank) {
        return error_null(error, ERROR_NOT_FOUND, "%s is not on this board", around->name);
    }
    if (around && found.rows->len > 0) {
        paging.offset = g_array_index(found.rows, StoreRow, 0).rank - 1;
    }
    json_t *entries = rows_to_json(found.rows, 0, paging.limit, NULL);
    for (guint i = 0; around && i < found.rows->len; i++) {
        if (g_array_index(found.rows, StoreRow, i).rank == found.own.rank) {
            json_object_set_new(json_array_get(entries, i), "sought", json_true());
        }
    }
    return new_page(request, board, found.total, entries, paging);
}

static json_t *list_matches(const PageRequest *request, const StoreBoard *board, const char *text,
                            Paging paging, Error **error) {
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
        !paging_parse(request->url, &paging, error)) {
        return NULL;
    }
    const char *name = request_url_text(request->url, "around");
    StorePlayer around;
    AUTO_FREE char *text = page_search_text(request, error);
    if (!text || (*name && !store_player(request->reader, name, &around, error))) {
        return NULL;
    }
    return *text ? list_matches(request, &board, text, paging, error)
                 : list_ranks(request, &board, paging, *name ? &around : NULL, error);
}

json_t *page_race(const PageRequest *request, Error **error) {
    StoreBoard board;
    return page_find_board(request, request->subject, &board, error)
               ? list_ranks(request, &board, (Paging){.limit = RACERS}, NULL, error)
               : NULL;
}

json_t *page_boards(const PageRequest *request, Error **error) {
    Paging paging;
    g_autoptr(GArray) boards =
        paging_parse(request->url, &paging, error)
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
