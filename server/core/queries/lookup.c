#include "core/queries/lookup.h"

#include "base/macros.h"

#include <string.h>

typedef struct {
    Peer *peer;
    uint32_t request;
    BoardQuestion question;
    AskBoard ask;

    StoreBoard board;
    StorePage page;
    Error *error;
} PageJob;

BoardQuestion lookup_question(const Peer *peer, const char *text) {
    BoardQuestion question = {.today = clock_day(peer->list->now), .key = peer->player};
    MESSAGE_SET_TEXT(question.text, text);
    MESSAGE_SET_TEXT(question.player, peer->name);
    return question;
}

BoardRow lookup_row(const BoardQuestion *question, const StoreRow *row) {
    BoardRow sent = {.rank = row->rank,
                     .run = row->run,
                     .height_px = row->result.height_px,
                     .ticks = row->result.ticks,
                     .origin = row->origin,
                     .live = row->live,
                     .look = row->look,
                     .mine = strcmp(row->player, question->player) == 0};
    MESSAGE_SET_TEXT(sent.name, row->player);
    return sent;
}

static void read_page(StoreReader *reader, void *data) {
    PageJob *job = data;
    const BoardQuestion *question = &job->question;
    if (store_find_board(reader, question->text, question->today, &job->board, &job->error)) {
        StorePageQuery query = {.board = job->board.name,
                                .offset = job->ask.offset,
                                .limit = MIN(job->ask.limit, PROTO_MAX_ROWS),
                                .key = &question->key,
                                .around = job->ask.around_me};
        store_page(reader, &query, &job->page, &job->error);
    }
}

static void send_page(Peer *peer, const PageJob *job) {
    BoardRow rows[PROTO_MAX_ROWS];
    BoardPage page = {.mode = job->board.mode,
                      .total = job->page.total,
                      .own_rank = job->page.own.rank,
                      .rows = rows,
                      .count = job->page.rows->len};
    MESSAGE_SET_TEXT(page.name, job->board.name);
    for (size_t i = 0; i < page.count; i++) {
        rows[i] = lookup_row(&job->question, &g_array_index(job->page.rows, StoreRow, i));
    }
    peer_send(peer, &(Message){.type = MSG_BOARD, .request = job->request, .board = page});
}

static void on_page(void *data) {
    AUTO_FREE PageJob *job = data;
    AUTO(Peer) peer = job->peer;
    peer->pages_pending--;
    if (job->error) {
        peer_fail(peer, job->request, failure_from_error(job->error));
    } else {
        send_page(peer, job);
    }
    store_page_clear(&job->page);
    error_clear(&job->error);
}

void lookup_send_page(const BoardSources *sources, Peer *peer, const Message *message) {
    PageJob *job = g_new(PageJob, 1);
    *job = (PageJob){peer, message->request, .ask = message->ask_board};
    job->question = lookup_question(peer, job->ask.board);
    if (peer_may_ask_page(peer) && store_read(sources->store, read_page, on_page, job)) {
        peer_ref(peer)->pages_pending++;
        return;
    }
    g_free(job);
    peer_fail(peer, message->request, failure_busy());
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
