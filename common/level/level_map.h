/* Where levels come from: maps saved by the Tiled editor, and those built into the game. */
#pragma once

#include "base/error.h"
#include "sim/level.h"

typedef struct {
    LevelPlan plan;   /* its boxes belong to the map, and are in no particular order */
    GPtrArray *notes; /* strings: what was left out of the map, for its author */
} LevelMap;

LevelMap *level_map_load(const char *path, GError **error);
LevelMap *level_map_parse(const void *json, size_t size, GError **error);

void level_map_free(LevelMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LevelMap, level_map_free)

typedef struct {
    const char *name; /* as in `level:NAME` */
    const char *title;
    const char *blurb; /* one line for the menu */
} BuiltinLevel;

/* In the order of the menu. Returns NULL past the last. */
const BuiltinLevel *level_builtin_at(size_t index);
/* Returns NULL if there is none of that name. */
LevelMap *level_builtin_load(const char *name);
