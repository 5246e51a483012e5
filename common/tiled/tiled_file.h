/* The files that Tiled saves, as JSON trees. Private to this folder. */
#pragma once

#include "base/error.h"
#include "os/json.h"

json_t *tiled_file_parse_map(const void *text, size_t size, Error **error);

/* Each reads a .tsj or a .tsx file, both into the JSON form, or returns NULL. */
json_t *tiled_file_parse_tileset(const void *text, size_t size);
json_t *tiled_file_load_tileset(const char *path);

/* "polygon", "point" and so on, or NULL for a rectangle or a tile object. */
const char *tiled_shape_name(const json_t *object);
