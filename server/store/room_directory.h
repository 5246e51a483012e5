/* Where the rooms are, among servers that share a database. A room lives in one server's memory,
 * and its code begins with that server's prefix, so making one needs no write. */
#pragma once

#include "store/store.h"

/* No vowels, so that a code spells nothing, and no letters or digits that look alike. */
#define ROOM_CODE_LETTERS "BCDFGHJKMNPQRSTVWXZ34679"

/* What one server tells the others. */
typedef struct {
    ServerRoute route;
    size_t count;
    OpenRoom rooms[PROTO_MAX_LISTED]; /* that their hosts have listed */
    bool is_silent;                   /* its server may have died, so its rooms are left out */
    uint8_t play[4096];               /* who is online and climbing, in the core's own form */
    size_t play_size;
} RoomListing;

/* Publishes `own` if it has changed, and returns the other servers' listings, or NULL. Gives `own`
 * a prefix that no other has: the one that it has already, unless that was taken while this server
 * counted as dead. It waits. Any thread, on a shared store. */
GArray *store_exchange_rooms(Store *store, StoreReader *reader, RoomListing *own, Error **error);
