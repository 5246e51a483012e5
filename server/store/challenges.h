/* The challenges that moderators have signed, so that each serves once, on whichever server. */
#pragma once

#include "store/store.h"

/* ERROR_REFUSED if it has been used in the last hour. Waits for the commit. Any thread. */
bool store_use_challenge(Store *store, const void *id, size_t size, int64_t now, Error **error);
