/* The words by which players' names are searched for. Private to the store. */
#pragma once

#include "database/db.h"

/* The words of a new player's name, and of a known player's. */
void name_search_add(Db *db, int64_t player, const char *name);
void name_search_remove(Db *db, int64_t player);
void name_search_replace(Db *db, int64_t player, const char *name);

/* The ids of up to `limit` players who are not banned and whose name matches, as an array of
 * int64_t. With a `board`, they are among its `total` players. */
GArray *name_search_find(Db *db, const char *text, int64_t board, uint32_t total, uint32_t limit);
