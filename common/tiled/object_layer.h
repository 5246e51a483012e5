/* Object layers: rectangles, tile objects and the start. Private to this folder. */
#pragma once

#include "tiled/draft.h"

void object_layer_read(Draft *draft, const json_t *layer, const char *name, Offset offset);
