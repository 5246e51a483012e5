/* Keeps a player's look and streak, for their other devices and for those who race their ghost. The
 * server takes the client's word for both, since neither is ranked. */
#pragma once

#include "core/players/peer.h"
#include "store/store.h"

/* Handles MSG_SHARE_PROGRESS. */
void progress_sync(Store *store, Peer *peer, const Message *message);
