/* Takes each message of a peer to the code that handles it, within the peer's limits.
 *
 * A client need not wait for its welcome. What it sends meanwhile is kept, with its time of
 * arrival, and handled in order once the store has said who it is. */
#pragma once

#include "core/state.h"

void dispatch_message(Peer *peer, const uint8_t *data, size_t size);
/* Call when the login is done. */
void dispatch_early(Peer *peer);
void dispatch_clear(Peer *peer);
