/* Finds the boxes of `ascent` that are near a body, in the state's index of the two pieces around
 * it. Private to the simulation, and inline where it runs on every tick. */
#pragma once

#include "sim/movement.h"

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
    for (int64_t x = left; x < right; x += NEAR_CELL_SIZE) {
        columns |= near_pieces_column(near, x);
    }
    for (int64_t y = bottom; y < top; y += NEAR_CELL_SIZE) {
        rows |= near_pieces_row(near, y);
    }
    return columns & rows;
}

/* True if the move from (x, y) touches none of the set of `boxes`. A top that is level with the
 * feet counts as touched, unless they are rising. */
static TICK_INLINE bool near_pieces_let_move(const NearPieces *near, uint32_t boxes, int64_t x,
                                             int64_t y, int32_t dx, int32_t dy) {
    boxes &= near_pieces_column(near, x) | near_pieces_column(near, x + dx);
    boxes &= near_pieces_row(near, y) | near_pieces_row(near, y + dy);
    for (; boxes; boxes &= boxes - 1) {
        const Hitbox *box = &near->boxes[__builtin_ctz(boxes)];
        int32_t left = (int32_t)x + (dx < 0 ? dx : 0);
        int32_t right = (int32_t)x + (dx > 0 ? dx : 0);
        int32_t bottom = hitbox_above(box->bottom, y + (dy > 0 ? dy : 0));
        int32_t top = hitbox_above(box->top, y + (dy > 0 ? 1 : dy));
        /* All four are negative. One test of them is much easier to predict than four. */
        if (((box->left - right) & (left - box->right) & bottom & ~top) < 0) {
            return false;
        }
    }
    return true;
}
