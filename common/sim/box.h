/* The boxes that levels and the pieces of `ascent` are made of. */
#pragma once

#include "sim/rules.h"

enum {
    BOX_SWING_TICKS = 90, /* from one end of a moving box's travel to the other */
    BOX_MAX_TRAVEL_PX = 540
};

/* These values are stored in replays. */
typedef enum {
    HEADING_RIGHT,
    HEADING_LEFT,
    HEADING_UP, /* only wind */
    HEADING_COUNT
} Heading;

typedef struct {
    BoxKind kind;
    int32_t x_px, y_px; /* left and bottom; of a moving box, at tick 0 */
    int32_t width_px, height_px;
    Heading heading;   /* 0 unless box_has_heading() */
    int32_t travel_px; /* how far a moving box swings towards its heading; otherwise 0 */
} LevelBox;

enum {
    BOX_LEDGES =
        1U << BOX_ONEWAY | 1U << BOX_SPRING | 1U << BOX_CRUMBLING | 1U << BOX_MOVING | 1U << BOX_ICE
};

/* A ledge is one-way: it only catches a falling body. */
static inline bool box_is_ledge(BoxKind kind) {
    return BOX_LEDGES & 1U << kind;
}

/* A floor can be landed on. Any other box is an area, which acts on a body that overlaps it. */
static inline bool box_is_floor(BoxKind kind) {
    return (BOX_LEDGES | 1U << BOX_SOLID | 1U << BOX_DOOR) & 1U << kind;
}

static inline bool box_has_heading(BoxKind kind) {
    return kind == BOX_MOVING || kind == BOX_BOOSTER || kind == BOX_WIND;
}

/* 1 to the right, -1 to the left, and 0 for up. */
static inline int32_t heading_sign(Heading heading) {
    return (heading == HEADING_RIGHT) - (heading == HEADING_LEFT);
}

/* How far to the right of x_px the box is at the end of a tick, in units. */
static inline int32_t box_shift(const LevelBox *box, uint32_t tick) {
    int32_t swing = (int32_t)(tick % (2 * BOX_SWING_TICKS));
    int32_t out = swing < BOX_SWING_TICKS ? swing : 2 * BOX_SWING_TICKS - swing;
    return heading_sign(box->heading) * box->travel_px * (SIM_UNITS_PER_PX / BOX_SWING_TICKS) * out;
}

/* All that the box ever covers. */
static inline LevelBox box_cover(LevelBox box) {
    box.x_px -= box.heading == HEADING_LEFT ? box.travel_px : 0;
    box.width_px += box.travel_px;
    return box;
}
