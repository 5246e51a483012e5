/* All that the server decides: logins, verdicts, boards, ghosts, live runs, rooms and events.
 *
 * It has no sockets, SQL or clock, and never waits. Its owner's loop sets the time, hands over what
 * the transports received, calls store_dispatch(), and then core_step(). One thread. */
#pragma once

#include "core/courses/catalog.h"
#include "core/courses/daily.h"
#include "core/limits/keyed_hash.h"
#include "core/limits/policy.h"
#include "core/monitor/monitor.h"
#include "core/players/transport.h"
#include "likeness/copy_index.h"
#include "os/ip_address.h"
#include "store/room_directory.h"
#include "store/store.h"

/* What it points to is borrowed, and outlives the core. */
typedef struct {
    const Policy *policy;
    Catalog *catalog;
    Dailies *dailies;
    Store *store;
    CopyIndex *copies;
    Monitor *monitor;
    HashKey hash_key;   /* new at each start */
    HashKey limits_key; /* the same at each start, and on each server of a database */
    /* The site as told to players on this machine, who cannot give a friend "localhost", and as
     * told to all others. */
    SiteAddress local_site, remote_site;
} CoreConfig;

typedef struct Core Core;

Core *core_new(const CoreConfig *config, Clock now);
void core_set_time(Core *core, Clock now);

/* Tells the players what the policy now says. */
void core_reload(Core *core, SiteAddress local_site, SiteAddress remote_site);
/* As catalog_swap(), with the core's catalog. It takes over `secrets`, a recent answer of
 * store_secret_courses(), and goes by them until it has read them again. NULL keeps its own. */
void core_swap_catalog(Core *core, Catalog *other, char **secrets);

/* For the other servers of a database, these fill in the listing's rooms, and who is playing. */
void core_list_rooms(const Core *core, RoomListing *listing);
void core_report_play(const Core *core, RoomListing *listing);
/* Takes a reference to those servers' RoomListings. `own` is as in Welcome. */
void core_set_room_directory(Core *core, const ServerRoute *own, GArray *others);

/* Counts an attempt to connect. False if the address has made too many. */
bool core_admit(Core *core, IpAddress address);
/* For a connection that has proved that it holds this key. The peer is valid, and the transport is
 * borrowed, until core_leave() or the transport's `close`. */
Peer *core_join(Core *core, const Transport *transport, uint64_t connection, IpAddress address,
                const PlayerKey *key);
void core_receive(Peer *peer, const uint8_t *data, size_t size);
void core_leave(Peer *peer);

/* Does a few milliseconds of work at most, and returns how many may pass before the next call. */
int core_step(Core *core);

/* Starts to send the players elsewhere, as drain.h describes. A second call does nothing. */
void core_drain(Core *core, int64_t limit_ms);
/* True once they have all gone and their runs are stored, or the limit has passed. */
bool core_is_drained(const Core *core);

/* Shuts down: saves the daily runs in progress, waits for the store, gives every submission its
 * verdict, and closes every peer. */
void core_free(Core *core);
