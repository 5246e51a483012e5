/* Keeps a server's catalog the same as the maps in a shared database. */
#pragma once

#include "host/host.h"

/* At a start, if the database keeps the maps: offers it the host's catalog, and replaces that with
 * what all serve. It removes no map, and changes none that an event needs. */
bool shared_maps_join(Host *host, StoreReader *reader, Error **error);

/* Takes on other servers' changes, on a thread of its own, which tries again each second while the
 * database is away. Call both on the loop's thread, outside its turn. */
MapFollower *shared_maps_follow(Host *host);
void shared_maps_stop_following(MapFollower *follower);
