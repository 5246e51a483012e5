/* Ghosts and levels on their way to a peer, one request after another. Pieces go out, and ghosts
 * are read from the store, only as fast as the peer acknowledges them. */
#pragma once

#include "core/state.h"
#include "proto/pieces.h"

#include <glib.h>

typedef struct {
    GQueue waiting; /* the first is being served */
    BlobSender sender;
    GList turn; /* in Core.downloading while any wait */
} Downloads;

/* For MSG_ASK_GHOSTS, MSG_ASK_RUN and MSG_ASK_LEVEL. */
void downloads_ask(Peer *peer, const Message *message);
void downloads_cancel(Peer *peer, const Message *message);

/* Sends each peer what it has room for. */
void downloads_send(Core *core);

void downloads_clear(Peer *peer);
