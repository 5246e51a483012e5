/* Takes a player's report of a run or a name to the store, within their limits. */
#pragma once

#include "core/players/peer.h"
#include "store/store.h"

void reporting_receive(Store *store, Peer *peer, const Message *message);
