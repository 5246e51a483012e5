/* Tiled's XML (.tmx, .tsx, .tx), turned into the tree that its JSON would give, so that one reader
 * serves both. Private to this folder. */
#pragma once

#include "tiled/tiled_file.h"

/* Tile ids that are not in Base64 come as text under "csv", and points as text too, as json_prune()
 * leaves them. A file that declares or uses entities of its own is refused, and no DTD is ever
 * fetched. */
json_t *xml_file_parse(const char *text, size_t size, TiledBudget *budget, Error **error);
