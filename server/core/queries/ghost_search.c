#include "core/queries/ghost_search.h"

#include "base/macros.h"
#include "core/queries/lookup.h"

enum {
    MAX_FIELD = 64, /* each takes a query of its own */
    MAX_OWN = 200,  /* each is ranked on a board of its own */
    BATCH_BYTES = 8 * 1024
};

static GhostSearch search_by(const Peer *peer) {
    GhostSearch search = {.player = peer->player, .today = clock_day(peer->list->now)};
    MESSAGE_SET_TEXT(search.player_name, peer->name);
    return search;
}

GhostSearch ghost_search_for_run(const Peer *peer, const RunId *run) {
    GhostSearch search = search_by(peer);
    search.run = *run;
    return search;
}

GhostSearch ghost_search_for_board(const Peer *peer, const AskGhosts *ask) {
    GhostSearch search = search_by(peer);
    MESSAGE_SET_TEXT(search.board, ask->board);
    search.choice = ask->choice;
    search.limit = MIN(ask->limit, PROTO_MAX_GHOSTS);
    return search;
}

static void choose(GhostSearch *search, const StoreRow *row) {
    BoardRow chosen = lookup_row(row, search->player_name);
    g_array_append_val(search->rows, chosen);
}

static bool choose_own(GhostSearch *search, StoreReader *reader) {
    g_autoptr(GArray) rows =
        store_bests(reader, &search->player, 0, MIN(search->limit, MAX_OWN), &search->error);
    for (guint i = 0; rows && i < rows->len; i++) {
        choose(search, &g_array_index(rows, StoreRow, i));
    }
    return rows != NULL;
}

static bool choose_run(GhostSearch *search, StoreReader *reader) {
    g_autoptr(GArray) rows = store_run_rows(reader, &search->run, &search->error);
    if (rows && rows->len > 0) {
        choose(search, &g_array_index(rows, StoreRow, 0));
    }
    return rows != NULL;
}

static bool choose_range(GhostSearch *search, StoreReader *reader, const char *board,
                         uint32_t offset, uint32_t count) {
    AUTO_CLEAR(StorePage) page = {0};
    StorePageQuery query = {.board = board, .offset = offset, .limit = count};
    if (!store_page(reader, &query, &page, &search->error)) {
        return false;
    }
    for (guint i = 0; i < page.rows->len; i++) {
        choose(search, &g_array_index(page.rows, StoreRow, i));
    }
    return true;
}

static bool choose_rivals(GhostSearch *search, StoreReader *reader, const char *board) {
    AUTO_CLEAR(StorePage) top = {0};
    StorePageQuery query = {.board = board, .limit = 1, .key = &search->player};
    if (!store_page(reader, &query, &top, &search->error)) {
        return false;
    }
    if (top.own.rank > 0) {
        choose(search, &top.own);
    }
    uint32_t above = top.own.rank > 0 ? top.own.rank - 1 : top.total;
    if (above == 0 || top.rows->len == 0 || search->rows->len == search->limit) {
        return true;
    }
    choose(search, &g_array_index(top.rows, StoreRow, 0));
    uint32_t count = MIN(above - 1, search->limit - search->rows->len);
    return count == 0 || choose_range(search, reader, board, above - count, count);
}

/* Where on the board to take ghost `index` of `count` from. For a ranked player, half are above
 * them and half below, closest together near their own rank. For anybody else they are spread
 * evenly. */
static uint32_t field_offset(const StorePage *board, uint32_t index, uint32_t count) {
    double along = (index + 0.5) / count;
    if (board->own.rank == 0) {
        return (uint32_t)(along * board->total);
    }
    double own = board->own.rank - 1;
    double away = 2 * along - 1;
    return (uint32_t)(own + away * away * (away < 0 ? -own : board->total - own));
}

static bool choose_field(GhostSearch *search, StoreReader *reader, const char *board) {
    AUTO_CLEAR(StorePage) page = {0};
    StorePageQuery query = {.board = board, .key = &search->player};
    bool ok = store_page(reader, &query, &page, &search->error);
    uint32_t count = MIN(MIN(search->limit, MAX_FIELD), page.total);
    for (uint32_t i = 0, least = 0; i < count && ok; i++) {
        uint32_t offset = CLAMP(field_offset(&page, i, count), least, page.total - (count - i));
        ok = choose_range(search, reader, board, offset, 1);
        least = offset + 1;
    }
    return ok;
}

static bool choose_from_board(GhostSearch *search, StoreReader *reader) {
    StoreBoard board;
    if (!store_find_board(reader, search->board, search->today, &board, &search->error)) {
        return false;
    }
    if (search->choice == GHOSTS_FIELD) {
        return choose_field(search, reader, board.name);
    }
    return search->choice == GHOSTS_RIVALS
               ? choose_rivals(search, reader, board.name)
               : choose_range(search, reader, board.name, 0, search->limit);
}

/* A run that has been removed meanwhile is left out. */
static bool read_next(GhostSearch *search, StoreReader *reader) {
    const BoardRow *row = &g_array_index(search->rows, BoardRow, search->rows_read++);
    AUTO(Run) run = store_ghost(reader, &row->run, &search->error);
    if (!run) {
        if (search->limit > 0 && search->error->code == ERROR_NOT_FOUND) {
            error_clear(&search->error);
        }
        return !search->error;
    }
    FoundGhost *ghost = g_new(FoundGhost, 1);
    *ghost = (FoundGhost){*row, blob_ref(run->bytes)};
    g_queue_push_tail(&search->batch, ghost);
    search->batch_bytes += run->bytes->size;
    return true;
}

bool ghost_search_is_done(const GhostSearch *search) {
    return search->rows && search->rows_read == search->rows->len;
}

void ghost_search_read_batch(GhostSearch *search, StoreReader *reader) {
    bool ok = true;
    if (!search->rows) {
        search->rows = g_array_new(FALSE, FALSE, sizeof(BoardRow));
        ok = search->limit == 0             ? choose_run(search, reader)
             : search->choice == GHOSTS_OWN ? choose_own(search, reader)
                                            : choose_from_board(search, reader);
    }
    search->batch_bytes = 0;
    while (ok && !ghost_search_is_done(search) && search->batch_bytes < BATCH_BYTES) {
        ok = read_next(search, reader);
    }
    store_reader_check(reader, &search->error);
}

void found_ghost_free(FoundGhost *ghost) {
    blob_unref(ghost->content);
    g_free(ghost);
}

void ghost_search_clear(GhostSearch *search) {
    RELEASE(search->rows, g_array_unref);
    g_queue_clear_full(&search->batch, (GDestroyNotify)found_ghost_free);
    error_clear(&search->error);
}
