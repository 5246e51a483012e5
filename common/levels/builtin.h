/* The levels that come with the game. Each is maps/NAME.tmj, turned into a table by the build. */
#pragma once

#include "sim/level.h"

/* A sign of one or two lines, centred on a point of the map. */
typedef struct {
    int32_t x_px, y_px;
    const char *text;
} LevelHint;

typedef struct {
    const char *name; /* as in `level:NAME` */
    const char *title;
    const char *blurb; /* one line for the menu */
    const LevelPlan *plan;
    const LevelHint *hints; /* ended by one with no text; or NULL */
} BuiltinLevel;

/* In the order of the menu. Returns NULL past the last. */
const BuiltinLevel *level_builtin_at(size_t index);
