/* The operator's levels folder, and what events need of it. These calls wait. */
#pragma once

#include "core/courses/catalog.h"
#include "host/settings.h"
#include "store/reader.h"

/* Leaves bad maps out. `data` is the data folder in use. */
Catalog *levels_open(const ServerSettings *settings, const char *data, Error **error);

/* Whether every event that has not ended has the very maps that it was made with. */
bool levels_check_events(StoreReader *reader, const Catalog *catalog, Error **error);
