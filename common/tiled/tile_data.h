/* A tile layer's data, in each of the encodings that Tiled offers. Private to this folder. */
#pragma once

#include "tiled/import.h"

/* Returns exactly `count` tile ids, for free(), or fails. `block` is the layer itself, or
 * one of its chunks. Compressed data never expands beyond `count`. */
uint32_t *tile_data_decode(Import *import, const char *label, const json_t *layer,
                           const json_t *block, size_t count);
