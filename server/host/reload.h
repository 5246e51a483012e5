/* `--check` and `admin reload`: reading the settings and maps, and giving a running server new
 * ones. */
#pragma once

#include "host/host.h"

/* Leaves bad maps out. `data` is the data folder in use. */
Catalog *reload_open_levels(const ServerSettings *settings, const char *data, Error **error);

/* Whether every event that has not ended has the very maps that it was made with. */
bool reload_check_events(StoreReader *reader, const Catalog *catalog, Error **error);

/* Whether a start would find nothing wrong, ports aside. Changes no data. Gives a sentence, for
 * free(). */
char *reload_check(const ServerSettings *settings, Error **error);

/* Reads the files again and applies what it can, or changes nothing if any is bad. Gives lines that
 * say what was done, for free(). It waits for the disk, so it is not for the loop's thread. */
char *reload_apply(Host *host, Error **error);

/* At a start, if the database keeps the maps: offers it the host's catalog, and replaces that with
 * what all serve. It removes no map, and changes none that an event needs. */
bool reload_join_maps(Host *host, StoreReader *reader, Error **error);
/* Of a Host. */
MapLoader reload_follow_maps;
