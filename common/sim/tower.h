/* The endless tower: a stream of platforms that depends on the rules and the seed alone.
 *
 * It grows a row at a time. Each row has one platform of the safe line, which single jumps climb.
 * In `rush` a row may also hold a ledge of a shortcut: a column of narrow ledges two rows apart,
 * for double jumps, that may end in a spring. */
#pragma once

#include "sim/rules.h"

/* Only PLATFORM_SOLID blocks from the side or from below. The rest only catch a falling body. */
typedef enum {
    PLATFORM_SOLID,
    PLATFORM_ONEWAY,
    PLATFORM_MOVING,
    PLATFORM_CRUMBLING,
    PLATFORM_SPRING,
    PLATFORM_KIND_COUNT,
} PlatformKind;

enum {
    TOWER_ROW_MAX = 2,
    PLATFORM_SWING_TICKS = 128 /* from one end of its travel to the other */
};

typedef struct {
    int64_t top;
    int32_t x; /* left edge; of a moving platform, at the left end of its travel */
    int32_t width;
    uint32_t touched_tick; /* when this runner set it crumbling, or 0 */
    uint16_t drift;        /* a moving platform's speed, or 0 */
    uint8_t phase;         /* ticks of its swing that have passed at tick 0 */
    uint8_t kind : 7;      /* PlatformKind */
    uint8_t shortcut : 1;  /* not part of the safe line */
} Platform;

typedef struct {
    uint64_t random;
    int64_t top;         /* of the last row */
    int32_t left, right; /* all that its safe platform ever covers */
    uint32_t rows;
    bool hurried;        /* its safe platform moves or crumbles, so is no place to wait */
    int32_t lane_x;      /* the middle of the shortcut's column */
    uint8_t lane_rows;   /* rows for which the column is still kept free of solids */
    uint8_t lane_ledges; /* ledges still to be placed in it */
} Tower;

Tower tower_start(uint64_t seed);

/* Writes the next row, safe platform first, and returns how many it has. The first row is the start
 * platform. A platform's id is its place in this stream, from 0. */
unsigned tower_grow(Tower *tower, const Rules *rules, SimMode mode, Platform row[TOWER_ROW_MAX]);

/* The width of all that it ever covers. */
static inline int32_t platform_cover(const Platform *platform) {
    return platform->width + platform->drift * PLATFORM_SWING_TICKS;
}

/* The left edge at the end of a tick. */
static inline int32_t platform_x_at(const Platform *platform, uint32_t tick) {
    int32_t swing = (int32_t)((tick + platform->phase) % (2 * PLATFORM_SWING_TICKS));
    int32_t out = swing < PLATFORM_SWING_TICKS ? swing : 2 * PLATFORM_SWING_TICKS - swing;
    return platform->x + platform->drift * out;
}

/* Ticks since it began to crumble, or 0 while it is whole. */
static inline uint32_t platform_wear(const Platform *platform, const Rules *rules, uint32_t tick) {
    uint32_t wear = tick - platform->touched_tick + 1;
    return platform->touched_tick != 0 && wear <= rules->regrow_ticks ? wear : 0;
}

/* True between giving way and growing back. */
static inline bool platform_is_gone(const Platform *platform, const Rules *rules, uint32_t tick) {
    return platform_wear(platform, rules, tick) > rules->crumble_ticks;
}
