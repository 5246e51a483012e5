/* A player's bests, and their progress on one board. */
#include "base/macros.h"
#include "web/describe.h"

enum {
    STEPS = 30
};

/* On the board that the query names, or else on that of their latest best. */
static json_t *describe_progress(const Visit *visit, const StorePlayer *player, const GArray *bests,
                                 Error **error) {
    const char *course = target_text(visit->target, "board");
    if (*course == '\0' && bests->len == 0) {
        return json_null();
    }
    StoreBoard board;
    course = *course ? course : g_array_index(bests, StoreRow, 0).board;
    g_autoptr(GArray) rows =
        describe_find_board(visit, course, &board, error)
            ? store_progress(visit->reader, player->key, board.name, STEPS, error)
            : NULL;
    if (!rows) {
        return NULL;
    }
    json_int_t most = 1;
    for (guint i = 0; i < rows->len; i++) {
        const RunResult *result = &g_array_index(rows, StoreRow, i).result;
        most = MAX(most, board.mode == MODE_LEVEL ? (json_int_t)result->ticks : result->height_px);
    }
    return json_pack("{s:o, s:o, s:I}", "board", describe_board(visit, &board), "entries",
                     describe_rows(rows, 0, STEPS, NULL), "scale", most);
}

json_t *page_player(const Visit *visit, Error **error) {
    StorePlayer player;
    Paging paging;
    if (!store_player(visit->reader, visit->subject, &player, error) ||
        !describe_read_paging(visit, &paging, error)) {
        return NULL;
    }
    g_autoptr(GArray) bests =
        store_bests(visit->reader, player.key, paging.offset, paging.limit + 1, error);
    json_t *progress = bests ? describe_progress(visit, &player, bests, error) : NULL;
    if (!progress) {
        return NULL;
    }
    json_t *page = json_pack("{s:s, s:I, s:o, s:o}", "name", player.name, "joined_at",
                             (json_int_t)player.joined_at, "bests",
                             describe_rows(bests, 0, paging.limit, visit), "progress", progress);
    describe_paging(page, paging, bests->len > paging.limit);
    return page;
}
