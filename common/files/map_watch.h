/* Tells when a map, or a tileset or template that it names, has been saved. One thread; each call
 * waits for the disk. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>

typedef struct MapWatch MapWatch;

MapWatch *map_watch_new(const char *path);
/* To be asked a few times a second. True once for each save, when the files have come to rest. */
bool map_watch_poll(MapWatch *watch);
void map_watch_free(MapWatch *watch);
DEFINE_AUTO(MapWatch, map_watch_free)
