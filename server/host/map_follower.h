/* Takes on the maps that another server has put in the shared database, on a thread of its own. */
#pragma once

#include "store/store.h"

typedef struct MapFollower MapFollower;

/* Called on that thread. False has it called again in a second. */
typedef bool MapLoader(void *data);

/* Both are for the loop's thread, which must not hold what `load` waits for. */
MapFollower *map_follower_start(Store *store, MapLoader *load, void *data);
void map_follower_stop(MapFollower *follower);
