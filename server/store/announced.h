/* Which news has gone to the webhook, each by the path of its page. These calls wait. */
#pragma once

#include "store/store.h"

/* True as well if the database cannot be read. */
bool store_is_announced(StoreReader *reader, const char *path);
/* `paths` ends with NULL. What was marked before `forget_before` is forgotten. */
bool store_mark_announced(Store *store, char *const *paths, int64_t now, int64_t forget_before,
                          Error **error);
