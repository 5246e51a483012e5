/* A player's bests, and their progress on one board. */
#include "base/macros.h"
#include "web/pages/page.h"

enum {
    STEPS = 30
};

/* On the board that the query names, or else on that of their latest best. */
static json_t *progress_to_json(const PageRequest *request, const StorePlayer *player,
                                const GArray *bests, Error **error) {
    const char *course = request_url_text(request->url, "board");
    if (*course == '\0' && bests->len == 0) {
        return json_null();
    }
    StoreBoard board;
    course = *course ? course : g_array_index(bests, StoreRow, 0).board;
    g_autoptr(GArray) rows =
        page_find_board(request, course, &board, error)
            ? store_progress(request->reader, &player->key, board.name, STEPS + 1, error)
            : NULL;
    if (!rows) {
        return NULL;
    }
    bool is_truncated = rows->len > STEPS;
    g_array_remove_range(rows, 0, is_truncated);
    json_int_t most = 1;
    for (guint i = 0; i < rows->len; i++) {
        const RunResult *result = &g_array_index(rows, StoreRow, i).result;
        most = MAX(most, board.mode == MODE_LEVEL ? (json_int_t)result->ticks : result->height_px);
    }
    return json_pack("{s:o, s:o, s:I, s:b}", "board", board_to_json(request, &board), "entries",
                     rows_to_json(rows, 0, STEPS, NULL), "scale", most, "truncated", is_truncated);
}

json_t *page_player(const PageRequest *request, Error **error) {
    StorePlayer player;
    Paging paging;
    if (!store_player(request->reader, request->subject, &player, error) ||
        !paging_parse(request->url, &paging, error)) {
        return NULL;
    }
    g_autoptr(GArray) bests =
        store_bests(request->reader, &player.key, paging.offset, paging.limit + 1, error);
    json_t *progress = bests ? progress_to_json(request, &player, bests, error) : NULL;
    if (!progress) {
        return NULL;
    }
    json_t *page = json_pack("{s:s, s:I, s:o, s:o}", "name", player.name, "joined_at",
                             (json_int_t)player.joined_at, "bests",
                             rows_to_json(bests, 0, paging.limit, request), "progress", progress);
    paging_add_links(page, paging, bests->len > paging.limit);
    return page;
}
