/* Reads maps that were saved by the Tiled editor, as XML or as JSON. */
#pragma once

#include "base/error.h"
#include "sim/level.h"

#include <glib.h>

/* On top of the limits in sim/level.h. */
enum {
    LEVEL_MAP_MAX_FILE_SIZE = 16 * 1024 * 1024,
    LEVEL_MAP_MAX_CELLS = 8 * 1024 * 1024, /* in all layers that are read, empty ones included */
    LEVEL_MAP_MAX_STRIPS = 1024 * 1024,    /* unbroken rows of tiles, before merging */
    LEVEL_MAP_MAX_WORK = 32 * 1024 * 1024, /* about one for each corner or property looked at */
    LEVEL_MAP_MAX_GROUP_DEPTH = 32,
    LEVEL_MAP_MAX_TILESETS = 128,
    /* Tilesets and templates in files of their own. */
    LEVEL_MAP_MAX_LINKED_FILES = 1024,
    LEVEL_MAP_MAX_LINKED_SIZE = 32 * 1024 * 1024, /* together */
    /* In the map and those files together, apart from tile data. */
    LEVEL_MAP_MAX_CONTAINERS = 700000,
    LEVEL_MAP_MAX_VALUES = 2500000,
    LEVEL_MAP_MAX_LISTED = 30, /* problems in a message, and things in a note */
};

typedef struct {
    LevelPlan plan; /* canonical, and playable under the current rules; the map owns its boxes */
    char *title, *author; /* printable; "" unless its properties say */
    TextList notes;       /* for its author, the gravest first: what was left out or changed */
} LevelMap;

/* Any thread. An error names every layer or object at fault, and the cure.
 *
 * Only level_map_load() reads the tilesets and templates that a map names, and puts the path in
 * front of an error. */
LevelMap *level_map_load(const char *path, Error **error);
LevelMap *level_map_parse(const void *text, size_t size, Error **error);

/* Adds the paths at which a map looks for its tilesets and templates, even if it is refused. */
void level_map_list_linked(const char *path, TextList *paths);
/* True for a sound file of JSON or XML that is no map, such as a tileset. */
bool level_map_is_other_file(const char *path);

void level_map_free(LevelMap *map);
DEFINE_AUTO(LevelMap, level_map_free)
