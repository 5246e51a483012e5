/* The maps that the servers of a shared database serve. Each is the bytes of its download. These
 * calls wait, on any thread, and the rules of reader.h apply. */
#pragma once

#include "store/store.h"

/* What one version of a map goes by. */
uint64_t store_map_id(const Blob *download);

/* True of a shared database, and of a backup of one that had maps. Otherwise only the levels folder
 * has any. A failure shows in store_reader_check(). */
bool store_keeps_maps(StoreReader *reader);
/* The Blobs of those that are served. The array unrefs them. */
GPtrArray *store_maps(StoreReader *reader, Error **error);
/* Whether this version has ever been served. A failure shows in store_reader_check(). */
bool store_has_had_map(StoreReader *reader, uint64_t id);

typedef struct {
    const Course *level;
    Blob *download;
} StoreMap;

typedef struct {
    const StoreMap *added; /* each in place of any of its name */
    size_t added_count;
    const uint64_t *removed;
    size_t removed_count;
} StoreMapChanges;

/* Also does the work of store_serve_levels(), and sends STORE_NEWS_MAPS if there are any changes.
 */
bool store_change_maps(Store *store, const StoreMapChanges *changes, Error **error);
