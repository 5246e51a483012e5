#include "core/queries/ghost_search.h"

#include "base/macros.h"

enum {
    BATCH_BYTES = 8 * 1024
};

static void choose(GhostSearch *search, const StoreRow *row) {
    BoardRow chosen = lookup_row(&search->question, row);
    g_array_append_val(search->rows, chosen);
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
    StorePageQuery query = {.board = board, .limit = 1, .key = &search->question.key};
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

static bool choose_from_board(GhostSearch *search, StoreReader *reader) {
    StoreBoard board;
    if (!lookup_board(&search->question, reader, &board, &search->error)) {
        return false;
    }
    return search->choice == GHOSTS_RIVALS
               ? choose_rivals(search, reader, board.name)
               : choose_range(search, reader, board.name, 0, search->limit);
}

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

void ghost_search_read(GhostSearch *search, StoreReader *reader) {
    bool ok = true;
    if (!search->rows) {
        search->rows = g_array_new(FALSE, FALSE, sizeof(BoardRow));
        ok = search->limit == 0 ? choose_run(search, reader) : choose_from_board(search, reader);
    }
    search->batch_bytes = 0;
    while (ok && !ghost_search_is_done(search) && search->batch_bytes < BATCH_BYTES) {
        ok = read_next(search, reader);
    }
}

bool ghost_search_is_done(const GhostSearch *search) {
    return search->rows && search->rows_read == search->rows->len;
}

void ghost_search_clear(GhostSearch *search) {
    RELEASE(search->rows, g_array_unref);
    g_queue_clear_full(&search->batch, (GDestroyNotify)found_ghost_free);
    error_clear(&search->error);
}

void found_ghost_free(FoundGhost *ghost) {
    blob_unref(ghost->content);
    g_free(ghost);
}
