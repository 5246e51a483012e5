#include "core/queries/lookup.h"

#include "base/macros.h"
#include "core/players/page_job.h"

#include <string.h>

typedef struct {
    PageJob page;
    StoreBoard board;
    StorePage found;
} BoardJob;

BoardRow lookup_row(const StoreRow *row, const char *asker_name) {
    BoardRow sent = {.rank = row->rank,
                     .run = row->run,
                     .height_px = row->result.height_px,
                     .ticks = row->result.ticks,
                     .origin = row->origin,
                     .live = row->live,
                     .look = row->look,
                     .mine = strcmp(row->player, asker_name) == 0};
    MESSAGE_SET_TEXT(sent.name, row->player);
    return sent;
}

static void read_board(PageJob *page, StoreReader *reader) {
    BoardJob *job = (BoardJob *)page;
    page->query.board = job->board.name;
    if (store_find_board(reader, page->name, clock_day(page->asked_at), &job->board,
                         &page->error)) {
        store_page(reader, &page->query, &job->found, &page->error);
    }
}

static void send_board(const PageJob *asked) {
    const BoardJob *job = (const BoardJob *)asked;
    BoardRow rows[PROTO_MAX_ROWS];
    BoardPage page = {.mode = job->board.mode,
                      .total = job->found.total,
                      .own_rank = job->found.own.rank,
                      .rows = rows,
                      .count = job->found.rows->len};
    MESSAGE_SET_TEXT(page.name, job->board.name);
    for (size_t i = 0; i < page.count; i++) {
        rows[i] = lookup_row(&g_array_index(job->found.rows, StoreRow, i), asked->peer->name);
    }
    peer_send(asked->peer, &(Message){MSG_BOARD, asked->request, .board = page});
}

static void clear_board(PageJob *page) {
    store_page_clear(&((BoardJob *)page)->found);
}

void lookup_send_page(const BoardSources *sources, Peer *peer, const Message *message) {
    static const PageKind kind = {sizeof(BoardJob), read_board, send_board, clear_board};
    page_job_start(&kind, sources->store, peer, message);
}

void lookup_send_levels(const BoardSources *sources, Peer *peer, const Message *message) {
    if (peer_is_behind(peer)) {
        peer_fail(peer, message->request, failure_busy());
        return;
    }
    LevelEntry entries[PROTO_MAX_LEVELS];
    Message list = {.type = MSG_LEVELS, .request = message->request, .levels.entries = entries};
    const CatalogLevel *level;
    for (size_t i = 0; (level = catalog_at(sources->catalog, i)); i++) {
        if (!level->built_in && !level->is_secret) {
            LevelEntry *entry = &entries[list.levels.count++];
            MESSAGE_SET_TEXT(entry->course, level->course->id);
            MESSAGE_SET_TEXT(entry->title, level->course->title);
            MESSAGE_SET_TEXT(entry->author, level->course->author);
        }
        bool is_last = !catalog_at(sources->catalog, i + 1);
        if (list.levels.count == PROTO_MAX_LEVELS || (is_last && list.levels.count > 0)) {
            peer_send(peer, &list);
            list.levels.count = 0;
        }
    }
    peer_send(peer, &(Message){.type = MSG_DONE, .request = message->request});
}

void lookup_send_daily(const Dailies *dailies, Peer *peer, const Message *message) {
    Message answer = {.type = MSG_DAILY, .request = message->request};
    if (daily_find(dailies, message->day, peer->list->now, &answer.daily)) {
        peer_send(peer, &answer);
    } else {
        Why why = message_why("not_found", "that daily has not opened; days go by UTC");
        peer_fail(peer, message->request, (Failure){.why = why});
    }
}
