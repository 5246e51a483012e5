/* What a server's levels folder changes among the maps of a shared database.
 *
 * Folders differ, and some are empty or stale, so a folder offers only what has changed in it:
 * the data folder keeps a list of the maps that it last offered. Without a list, it adds just the
 * versions that the database has never had. These calls wait. */
#pragma once

#include "core/courses/catalog.h"
#include "store/store.h"

#define MAP_OFFER_FILE "offered-maps"

typedef struct MapOffer MapOffer;

/* Changes nothing yet. Borrows `folder`, which has the levels folder's maps. `data` is the data
 * folder. */
MapOffer *map_offer_new(StoreReader *reader, const Catalog *folder, const char *data,
                        bool may_remove, Error **error);
void map_offer_free(MapOffer *offer);
DEFINE_AUTO(MapOffer, map_offer_free)

/* A new catalog of what all servers would serve. */
Catalog *map_offer_preview(const MapOffer *offer);
bool map_offer_publish(const MapOffer *offer, Store *store, Error **error);
