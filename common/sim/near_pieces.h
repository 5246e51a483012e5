/* Finds the boxes of `ascent` that are near a body, in the state's index of the two pieces around
 * it. Private to the simulation, and inline where it runs on every tick. */
#pragma once

#include "sim/integer.h"
#include "sim/sim.h"

/* Makes the index right for feet at `y`. */
void near_pieces_load(NearPieces *near, const SimCourse *course, int64_t y);

/* The boxes in a position's column, or its row. `x` must be within the shaft. */
static inline uint32_t near_pieces_column(const NearPieces *near, int64_t x) {
    return near->columns[(uint64_t)x / NEAR_CELL_SIZE];
}

static inline uint32_t near_pieces_row(const NearPieces *near, int64_t y) {
    return near->rows[(uint64_t)y / NEAR_CELL_SIZE % NEAR_ROWS];
}

/* The boxes that may reach into a rectangle. */
static inline uint32_t near_pieces_within(const NearPieces *near, int64_t left, int64_t right,
                                          int64_t bottom, int64_t top) {
    left = int_max(left, 0);
    right = int_min(right, SIM_PX(PIECE_WIDTH_PX));
    uint32_t columns = near_pieces_column(near, right);
    uint32_t rows = near_pieces_row(near, top);
    do {
        columns |= near_pieces_column(near, int_min(left, right));
        rows |= near_pieces_row(near, int_min(bottom, top));
        left += NEAR_CELL_SIZE;
        bottom += NEAR_CELL_SIZE;
    } while ((left < right) | (bottom < top));
    return columns & rows;
}

/* How far above `y` a height of a NearBox is. */
static inline int32_t near_box_above(uint32_t height, int64_t y) {
    return (int32_t)(height - (uint32_t)y);
}

/* True if a move of one tick touches none of the set of `boxes`, and stays in any wind that it is
 * in. A top that is level with the feet counts as touched, unless they are rising. */
static inline bool near_pieces_are_clear(const NearPieces *near, uint32_t boxes, int64_t x,
                                         int64_t y, int32_t dx, int32_t dy) {
    boxes &= near_pieces_column(near, x) | near_pieces_column(near, x + dx);
    boxes &= near_pieces_row(near, y) | near_pieces_row(near, y + dy);
    for (; boxes; boxes &= boxes - 1) {
        const NearBox *box = &near->boxes[__builtin_ctz(boxes)];
        int64_t left = x + int_min(dx, 0);
        int64_t right = x + int_max(dx, 0);
        int64_t bottom = y + int_min(dy, 0);
        int64_t top = y + int_max(dy, 0);
        int32_t box_bottom = near_box_above(box->bottom, top);
        int32_t box_top = near_box_above(box->top, bottom);
        bool touches =
            (box->left < right) & (box->right > left) & (box_bottom < 0) & (box_top >= (dy > 0));
        if (touches &&
            !(box->kind == BOX_WIND && box->left < left && box->right > right &&
              near_box_above(box->bottom, bottom) < 0 && near_box_above(box->top, top) > 0)) {
            return false;
        }
    }
    return true;
}

static inline bool near_pieces_let_fly(const NearPieces *near, int64_t x, int64_t y, int32_t dx,
                                       int32_t dy) {
    return near_pieces_are_clear(near, ~(near->ledges * (dy >= 0)), x, y, dx, dy);
}
