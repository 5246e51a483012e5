/* Reads maps that were saved by the Tiled editor. */
#pragma once

#include "base/error.h"
#include "sim/level.h"

#include <glib.h>

/* On top of the limits in sim/level.h. */
enum {
    LEVEL_MAP_MAX_FILE_SIZE = 16 * 1024 * 1024,
    LEVEL_MAP_MAX_CELLS = 8 * 1024 * 1024, /* in all colliding layers, empty ones included */
    LEVEL_MAP_MAX_STRIPS = 1024 * 1024,    /* unbroken rows of tiles, before merging */
    LEVEL_MAP_MAX_GROUP_DEPTH = 32,
    LEVEL_MAP_MAX_TILESETS = 128,
    LEVEL_MAP_MAX_LISTED_TILES = 700000, /* that the tilesets together say something about */
    LEVEL_MAP_MAX_TILESET_SIZE = 4 * 1024 * 1024,
    /* In one file, apart from tile data and points. Tiled cannot fit so many in a file. */
    LEVEL_MAP_MAX_JSON_CONTAINERS = 700000,
    LEVEL_MAP_MAX_JSON_VALUES = 2500000,
    LEVEL_MAP_MAX_NOTES = 50,
};

typedef struct {
    LevelPlan plan;   /* canonical, and playable under the current rules; the map owns its boxes */
    GPtrArray *notes; /* strings: what was left out of the map, for its author */
} LevelMap;

/* Any thread. An error names the layer or object at fault, and the cure. Only level_map_load()
 * looks at tilesets that are in files of their own, and puts the path in front of an error. */
LevelMap *level_map_load(const char *path, Error **error);
LevelMap *level_map_parse(const void *json, size_t size, Error **error);

/* True for a sound file of JSON or XML that is no map, such as a tileset. */
bool level_map_is_other_file(const char *path);

void level_map_free(LevelMap *map);
DEFINE_AUTO(LevelMap, level_map_free)
