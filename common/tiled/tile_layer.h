/* Tile layers: which of them collide, and their cells as few boxes. Private to this folder. */
#pragma once

#include "tiled/draft.h"

/* Adds the layer's cells to the draft's strips, or a note if it is scenery. */
void tile_layer_read(Draft *draft, const json_t *layer, const char *name, Offset offset);

/* Turns the strips of all layers into pieces. The result depends only on the area that each kind
 * covers, not on how layers and chunks divide it. */
void tile_layer_merge(Draft *draft);
