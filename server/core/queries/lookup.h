/* Answers that fit a message: a page of a board, the server's levels, and the daily. */
#pragma once

#include "core/courses/catalog.h"
#include "core/courses/daily.h"
#include "core/players/peer.h"
#include "store/store.h"

typedef struct {
    Store *store;
    const Catalog *catalog;
    const Dailies *dailies;
} BoardSources;

void lookup_send_page(const BoardSources *sources, Peer *peer, const Message *message);
void lookup_send_levels(const BoardSources *sources, Peer *peer, const Message *message);
void lookup_send_daily(const Dailies *dailies, Peer *peer, const Message *message);

/* A board as a client names it, with all that is needed to find it on another thread. */
typedef struct {
    char text[COURSE_NAME_SIZE];
    int32_t today;
    PlayerKey key;
    char player[PROTO_NAME_SIZE];
} BoardQuestion;

BoardQuestion lookup_question(const Peer *peer, const char *text);
BoardRow lookup_row(const BoardQuestion *question, const StoreRow *row);
