/* Lifts each ban when its time is up. The ends are in the store, so a restart forgets none. */
#pragma once

#include "core/players/peer.h"
#include "store/moderation.h"

/* Starts with only the first two set, which are borrowed. Drain the store before it goes. */
typedef struct {
    Store *store;
    const Clock *now;
    bool is_busy;
    bool knows_next_end; /* clear it when a player is banned */
    int64_t next_end;
    StoreAct act;
} BanTimer;

/* Call about once a second. */
void ban_timer_tick(BanTimer *timer);
