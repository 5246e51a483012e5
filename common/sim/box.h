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

/* Where a body's corner may touch a box, at any time. Heights wrap round, so that they fit at any
 * height of a tower: compare them with hitbox_above(). */
typedef struct {
    int32_t left, right;
    uint32_t bottom, top;
    bool ledge;
    uint8_t kind, heading; /* of a box */
    uint8_t index;         /* of a box of `ascent`, in its piece */
} Hitbox;

/* How far above `y` a height of a hitbox is. */
static inline int32_t hitbox_above(uint32_t height, int64_t y) {
    return (int32_t)(height - (uint32_t)y);
}

/* Sets a hitbox's edges from a box's, in units. All there is to hit of a ledge is its top, and the
 * slack under that. It works in place, as a copy of what was just written stalls the processor. */
static inline void hitbox_place(Hitbox *hitbox, int32_t left, int32_t width, int64_t top,
                                int32_t height, const Movement *movement) {
    int32_t depths[] = {height + movement->height, movement->corner_slack + 1};
    hitbox->left = left - movement->width;
    hitbox->right = left + width;
    hitbox->bottom = (uint32_t)(top - depths[hitbox->ledge]);
    hitbox->top = (uint32_t)top;
}

static inline void hitbox_of_box(Hitbox *hitbox, LevelBox box, const Movement *movement) {
    box = box_cover(box);
    hitbox->ledge = box_is_ledge(box.kind);
    hitbox->kind = (uint8_t)box.kind;
    hitbox->heading = (uint8_t)box.heading;
    hitbox_place(hitbox, SIM_PX(box.x_px), SIM_PX(box.width_px),
                 SIM_PX((int64_t)box.y_px + box.height_px), SIM_PX(box.height_px), movement);
}
