/* The files that Tiled saves, as JSON trees, whichever format they are in. Private to this folder.
 */
#pragma once

#include "os/json.h"
#include "tiled/level_map.h"

/* What a map and the files that it names may still take. */
typedef struct {
    size_t linked_bytes;
    int containers, values;
} TiledBudget;

#define TILED_BUDGET                                                                               \
    { LEVEL_MAP_MAX_LINKED_SIZE, LEVEL_MAP_MAX_CONTAINERS, LEVEL_MAP_MAX_VALUES }

/* Fails with ERROR_TOO_LARGE once either has run out. */
bool tiled_budget_take(TiledBudget *budget, int containers, int values, Error **error);

/* A map, a tileset or a template. */
json_t *tiled_file_parse(const void *text, size_t size, TiledBudget *budget, Error **error);
/* The same from a path that a map chose, and so only from a regular file. */
json_t *tiled_file_load_linked(const char *path, TiledBudget *budget, Error **error);
