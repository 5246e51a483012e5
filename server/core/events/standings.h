/* An event as players are shown it: its times, its courses and a page of its standings. */
#pragma once

#include "core/players/peer.h"
#include "store/event_changes.h"

EventInfo standings_describe_event(const StoreEvent *event, int64_t now);

/* Answers MSG_ASK_STANDINGS. */
void standings_send(Store *store, Peer *peer, const Message *message);
