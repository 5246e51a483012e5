/* The tower of `ascent`: a stack of designed pieces, which depends on the rules and the seed alone.
 *
 * All pieces are of one size, so any part of the tower can be looked up without the rest. Each
 * starts with a ledge across the middle of the shaft and ends within a jump of the next, so any
 * piece may follow any. They are the maps in pieces/, which the build makes into tables. */
#pragma once

#include "sim/box.h"

enum {
    PIECE_WIDTH_PX = 800,
    PIECE_HEIGHT_PX = 640,
    PIECE_ENTRY_PX = 20, /* the top of its first ledge, above its own bottom edge */
    PIECE_MAX_BOXES = 32,
    PIECE_MAX_VARIANT_BOXES = 16,
    PIECE_VARIANTS = 2,
    PIECE_GROUP_MAX = 16 /* pieces in a zone */
};

/* What a safe line takes besides single jumps. */
enum {
    NEEDS_KICK = 1,
    NEEDS_DOUBLE_JUMP = 2
};

typedef struct {
    const char *name;
    const LevelBox *boxes; /* from its own bottom left corner */
    uint8_t box_count;
    uint8_t safe_count; /* the first boxes are the safe line, from the entry upwards */
    uint8_t needs;
    uint32_t variants[PIECE_VARIANTS]; /* a bit for each box that the variant has */
} TowerPiece;

/* The pieces of one zone. Its openers come first: they show its idea where a slip costs little. */
struct PieceGroup {
    const TowerPiece *pieces;
    uint8_t count, opener_count;
};

/* A piece in a tower. The top of its entry is at number * PIECE_HEIGHT_PX. */
typedef struct {
    const TowerPiece *piece;
    uint32_t number;
    bool mirrored;
    uint8_t variant;
} Placement;

/* By zone. */
extern const PieceGroup ascent_pieces[];

/* The piece that the seed puts at a place in the stack. */
Placement ascent_choose(const TowerRules *tower, uint64_t seed, uint32_t number);

/* The number of the piece that holds a height. */
static inline uint32_t ascent_piece_at(int64_t y) {
    return y < 0 ? 0 : (uint32_t)((uint64_t)(y + SIM_PX(PIECE_ENTRY_PX)) / SIM_PX(PIECE_HEIGHT_PX));
}

static inline bool placement_has(const Placement *placement, uint32_t index) {
    return (placement->piece->variants[placement->variant] >> index) & 1U;
}

/* The height of its bottom edge. */
static inline int32_t placement_bottom_px(const Placement *placement) {
    return (int32_t)placement->number * PIECE_HEIGHT_PX - PIECE_ENTRY_PX;
}

/* One of its boxes, as it stands in the tower. Its id is number * PIECE_MAX_BOXES + index. */
static inline LevelBox placement_box(const Placement *placement, uint32_t index) {
    LevelBox box = placement->piece->boxes[index];
    box.y_px += placement_bottom_px(placement);
    if (placement->mirrored) {
        box.x_px = PIECE_WIDTH_PX - box.x_px - box.width_px;
        if (box_has_heading(box.kind) && box.heading != HEADING_UP) {
            box.heading = box.heading == HEADING_LEFT ? HEADING_RIGHT : HEADING_LEFT;
        }
    }
    return box;
}
