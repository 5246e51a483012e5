/* From a draft to a plan that the simulation accepts, or to the reason why not, in the terms of
 * the editor. Private to this folder. */
#pragma once

#include "tiled/draft.h"

/* Returns NULL, and fails the draft, if the plan could not be played. */
LevelMap *draft_finish(Draft *draft);
