/* Makes the JSON of a map or a tileset cheap to parse. jansson spends from 40 to 230 bytes on a
 * value, however short, and most values of a large map are tile ids or points, or are never looked
 * at. Private to this folder. */
#pragma once

#include "tiled/tiled_file.h"

/* Rewrites the text in place, and keeps its length. `"data":[1,2]` becomes `"csv" :"1,2"`, a
 * polygon's `[{"x":1,"y":2}]` becomes `"x 1, y 2"`, and
 * arrays that no level needs, such as animations, become empty. Fails with ERROR_TOO_LARGE
 * if what is left passes the budget. It leaves mistakes of syntax for the parser to find. */
bool json_prune(char *text, TiledBudget *budget, Error **error);
