/* Which records are news, and which news has gone to the webhook, each by the path of its page.
 * These calls wait. */
#pragma once

#include "store/store.h"

/* StoreRows that have led their board, newest first and unranked. Anyone can have a tower to
 * themselves, so its records count only in a daily or an event, or after another player's run. */
GArray *store_notable_records(StoreReader *reader, uint32_t limit, Error **error);

/* True as well if the database cannot be read. */
bool store_is_announced(StoreReader *reader, const char *path);
/* `paths` ends with NULL. What was marked before `forget_before` is forgotten. */
bool store_mark_announced(Store *store, char *const *paths, int64_t now, int64_t forget_before,
                          Error **error);

/* One server at a time may post. True if it is this one's turn, which lasts until it ends that,
 * stops or is taken for dead. */
bool store_begin_announcing(Store *store);
/* False if it could not be written. */
bool store_end_announcing(Store *store);
