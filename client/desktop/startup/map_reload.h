/* Lets a map be edited while it is played: each save in the editor starts the race again, on the
 * map as it is then. On the game's thread; it waits for the disk. */
#pragma once

#include "game/app/app.h"

enum {
    MAP_RELOAD_POLL_MS = 200
};

typedef struct MapReload MapReload;

/* NULL unless the options' course is from a map file. Prints the map's notes, and leaves in the
 * options only the gravest, so that the game's few toasts do not lose those to the rest. */
MapReload *map_reload_new(AppOptions *options);
/* Between frames, at least every MAP_RELOAD_POLL_MS. True if the game has changed. */
bool map_reload_update(MapReload *reload, App *app);
void map_reload_free(MapReload *reload);
DEFINE_AUTO(MapReload, map_reload_free)
