/* The words by which players' names are searched for. Private to the store. */
#pragma once

#include "store/db.h"

/* Replaces a player's words. */
void name_search_index(Db *db, int64_t player, const char *name);

/* The ids of up to `limit` players who are not banned and whose name matches, as an array of
 * int64_t. With a `board`, they are among its `total` players. */
GArray *name_search_find(Db *db, const char *text, int64_t board, uint32_t total, uint32_t limit);
