/* A tile layer's ids, in each encoding. Private to this folder. */
#pragma once

#include "tiled/import.h"

/* Returns exactly `count` ids of `block`, which is the layer or one of its chunks, for free(); or
 * NULL, and a problem. Compressed data never expands beyond that. */
uint32_t *tile_data_decode(Import *import, const char *label, const json_t *layer,
                           const json_t *block, size_t count);
