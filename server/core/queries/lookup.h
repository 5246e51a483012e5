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

/* A row as it is sent to the player of that name. Any thread. */
BoardRow lookup_row(const StoreRow *row, const char *asker_name);
