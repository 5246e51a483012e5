/* Ghosts and levels on their way to a peer, one request after another. Pieces go out, and ghosts
 * are read from the store, only as fast as the peer acknowledges them. */
#pragma once

#include "core/queries/lookup.h"
#include "proto/pieces.h"

/* One peer's. */
typedef struct {
    Peer *peer;
    const BoardSources *sources;
    GQueue *turns; /* shared: the Downloads of each peer that has any waiting */
    GList turn;
    GQueue waiting; /* the first is being served */
    BlobSender sender;
} Downloads;

/* Sends each peer what it has room for. */
void downloads_send(GQueue *turns);

/* For MSG_ASK_GHOSTS, MSG_ASK_RUN and MSG_ASK_LEVEL. */
void downloads_ask(Downloads *downloads, const Message *message);
void downloads_cancel(Downloads *downloads, uint32_t request);
void downloads_clear(Downloads *downloads);
