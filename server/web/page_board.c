/* A board, its race, and the list of boards. */
#include "base/macros.h"
#include "web/describe.h"

enum {
    RACERS = 10,
    MAX_MATCHES = 200
};

static json_t *new_page(const Visit *visit, const StoreBoard *board, uint32_t total,
                        json_t *entries, Paging paging) {
    json_t *page =
        json_pack("{s:I, s:o, s:o, s:s}", "total", (json_int_t)total, "entries", entries, "board",
                  describe_board(visit, board), "q", target_text(visit->target, "q"));
    bool has_more = paging.offset + paging.limit < total;
    describe_paging(page, paging, has_more);
    json_int_t last = total > 0 ? (total - 1) / paging.limit * paging.limit : 0;
    json_object_set_new(page, "last", has_more ? json_pack("{s:I}", "offset", last) : json_null());
    return page;
}

static json_t *list_ranks(const Visit *visit, const StoreBoard *board, Paging paging,
                          Error **error) {
    AUTO_CLEAR(StorePage) found = {0};
    StorePageQuery query = {.board = board->name, .offset = paging.offset, .limit = paging.limit};
    if (!store_page(visit->reader, &query, &found, error)) {
        return NULL;
    }
    return new_page(visit, board, found.total, describe_rows(found.rows, 0, paging.limit, NULL),
                    paging);
}

static json_t *list_matches(const Visit *visit, const StoreBoard *board, const char *text,
                            Paging paging, Error **error) {
    if (g_utf8_strlen(text, -1) > NAME_SIZE) {
        error_put(error, ERROR_MALFORMED, "no name is as long as that search");
        return NULL;
    }
    g_autoptr(GArray) rows = store_search(visit->reader, board->name, text, MAX_MATCHES, error);
    if (!rows) {
        return NULL;
    }
    json_t *entries = describe_rows(rows, paging.offset, paging.limit, NULL);
    json_t *page = new_page(visit, board, rows->len, entries, paging);
    json_object_set_new(page, "truncated", json_boolean(rows->len == MAX_MATCHES));
    return page;
}

json_t *page_board(const Visit *visit, Error **error) {
    StoreBoard board;
    Paging paging;
    if (!describe_find_board(visit, visit->subject, &board, error) ||
        !describe_read_paging(visit, &paging, error)) {
        return NULL;
    }
    AUTO_FREE char *text = g_strstrip(g_strdup(target_text(visit->target, "q")));
    return *text ? list_matches(visit, &board, text, paging, error)
                 : list_ranks(visit, &board, paging, error);
}

json_t *page_race(const Visit *visit, Error **error) {
    StoreBoard board;
    return describe_find_board(visit, visit->subject, &board, error)
               ? list_ranks(visit, &board, (Paging){.limit = RACERS}, error)
               : NULL;
}

json_t *page_boards(const Visit *visit, Error **error) {
    Paging paging;
    g_autoptr(GArray) boards =
        describe_read_paging(visit, &paging, error)
            ? store_boards(visit->reader, paging.offset, paging.limit + 1, error)
            : NULL;
    if (!boards) {
        return NULL;
    }
    json_t *list = json_array();
    for (guint i = 0; i < MIN(boards->len, paging.limit); i++) {
        json_array_append_new(list, describe_board(visit, &g_array_index(boards, StoreBoard, i)));
    }
    json_t *page = json_pack("{s:o}", "boards", list);
    describe_paging(page, paging, boards->len > paging.limit);
    return page;
}
