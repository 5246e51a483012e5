#include "sim/near_pieces.h"

/* A search reaches this far from the feet at most, as when a falling body looks ahead. */
enum {
    REACH = SIM_PX(110),
    PIECE_ROWS = (REACH + SIM_PX(PIECE_HEIGHT_PX)) / NEAR_CELL_SIZE + 2,
    EDGE_ROWS = 32
};
_Static_assert(PIECE_MAX_VARIANT_BOXES <= 16 && PIECE_ROWS < EDGE_ROWS, "a piece's edges fit");

/* Even pieces take the first half of the boxes, and odd ones the second. */
static void load_piece(NearPieces *restrict near, const SimCourse *course, uint32_t number) {
    Placement *placement = &near->placements[number % 2];
    if (placement->piece && placement->number == number) {
        return;
    }
    *placement = ascent_placement(course, number);
    int64_t below = SIM_PX((int64_t)placement_bottom_px(placement)) - REACH;
    uint32_t first_row = (uint32_t)below / NEAR_CELL_SIZE;
    /* The boxes that begin in each cell, or end in the one before. */
    uint16_t row_edges[EDGE_ROWS] = {0};
    uint16_t column_edges[NEAR_COLUMNS] = {0};
    uint32_t floors = 0;
    uint32_t ledges = 0;
    const Movement *movement = sim_movement(course);
    unsigned first = number % 2 * PIECE_MAX_VARIANT_BOXES;
    uint32_t rest = placement->piece->variants[placement->variant];
    for (unsigned i = first; rest && i < first + PIECE_MAX_VARIANT_BOXES; i++, rest &= rest - 1) {
        uint32_t index = (uint32_t)__builtin_ctz(rest);
        hitbox_of_box(&near->boxes[i], placement_box(placement, index), movement);
        near->boxes[i].index = (uint8_t)index;
        const Hitbox *hitbox = &near->boxes[i];
        uint16_t bit = (uint16_t)(1U << (i - first));
        floors |= (uint32_t)box_is_floor(hitbox->kind) << i;
        ledges |= (uint32_t)hitbox->ledge << i;
        column_edges[int_max(hitbox->left, 0) / NEAR_CELL_SIZE] ^= bit;
        column_edges[(uint32_t)hitbox->right / NEAR_CELL_SIZE + 1] ^= bit;
        row_edges[(hitbox->bottom / NEAR_CELL_SIZE - first_row) % EDGE_ROWS] ^= bit;
        row_edges[(hitbox->top / NEAR_CELL_SIZE + 1 - first_row) % EDGE_ROWS] ^= bit;
    }
    uint32_t others = ~(((1U << PIECE_MAX_VARIANT_BOXES) - 1) << first);
    near->floors = (near->floors & others) | floors;
    near->ledges = (near->ledges & others) | ledges;
    for (uint32_t column = 0, inside = 0; column < NEAR_COLUMNS; column++) {
        inside ^= column_edges[column];
        near->columns[column] = (near->columns[column] & others) | inside << first;
    }
    for (uint32_t row = 0; row < NEAR_ROWS; row++) {
        near->rows[row] &= others;
    }
    for (uint32_t row = 0, inside = 0; row < PIECE_ROWS; row++) {
        inside ^= row_edges[row];
        near->rows[(first_row + row) % NEAR_ROWS] |= inside << first;
    }
}

void near_pieces_load(NearPieces *near, const SimCourse *course, int64_t y) {
    uint32_t lower = ascent_piece_at(y - SIM_PX(PIECE_HEIGHT_PX / 2));
    load_piece(near, course, lower);
    load_piece(near, course, lower + 1);
    int64_t bottom = SIM_PX((int64_t)placement_bottom_px(&near->placements[lower % 2]));
    near->lowest_y = lower > 0 ? bottom + REACH : bottom;
    near->highest_y = bottom + SIM_PX(2 * PIECE_HEIGHT_PX) - REACH;
}
