/* The picture that goes with a link to a run: the game's own view of a moment late in it, and its
 * result. It has no words, so it needs no fonts, and does not change when a player is renamed. */
#pragma once

#include "replay/run.h"

/* A PNG of 1,146 x 600 pixels, which is the shape that sites show. The run must be verified. Any
 * thread. */
Blob *preview_draw(Run *run);
