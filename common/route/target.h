/* What a run must touch. A coin goes by its box's number, and all the goals share the number after
 * the last coin's. A key is no target: it is fetched when a route needs it. Private to this folder.
 */
#pragma once

#include "sim/level.h"

#include <glib.h>

static inline uint32_t target_goal(const Level *level) {
    return level->coin_count;
}

static inline uint32_t target_count(const Level *level) {
    return level->coin_count + 1;
}

/* "the coin at (64, 320)": its top left corner, as the map editor shows it. Free with free(). */
char *target_describe(const Level *level, uint32_t target);
char *target_describe_box(const Level *level, uint32_t box);
