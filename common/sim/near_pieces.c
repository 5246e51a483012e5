#include "sim/near_pieces.h"

/* A search reaches this far from the feet at most, as when a falling body looks ahead. */
enum {
    REACH = SIM_PX(110),
    PIECE_ROWS = (REACH + SIM_PX(PIECE_HEIGHT_PX)) / NEAR_CELL_SIZE + 2,
    EDGE_ROWS = 32
};

/* The boxes of one piece that begin in each cell, or end in the one before. */
typedef struct {
    uint16_t columns[NEAR_COLUMNS], rows[EDGE_ROWS];
    uint32_t first_row;
} Edges;
_Static_assert(PIECE_MAX_VARIANT_BOXES <= 16 && PIECE_ROWS < EDGE_ROWS, "a piece's edges fit");

static void add_box(NearPieces *near, Edges *edges, unsigned place, LevelBox box,
                    const Movement *movement) {
    int64_t top = SIM_PX((int64_t)box.y_px + box.height_px);
    /* All there is to hit of a ledge is its top, and the slack under that. */
    uint32_t ledge = box_is_ledge(box.kind);
    int32_t depths[] = {SIM_PX(box.height_px) + movement->height, movement->corner_slack + 1};
    int64_t bottom = top - depths[ledge];
    NearBox *added = &near->boxes[place];
    added->left = SIM_PX(box.x_px) - movement->width;
    added->right = SIM_PX(box.x_px + box.width_px);
    added->bottom = (uint32_t)bottom;
    added->top = (uint32_t)top;
    added->kind = (uint8_t)box.kind;
    added->heading = (uint8_t)box.heading;

    near->floors |= (uint32_t)box_is_floor(box.kind) << place;
    near->ledges |= ledge << place;
    uint16_t bit = (uint16_t)(1U << place % PIECE_MAX_VARIANT_BOXES);
    edges->columns[int_max(added->left, 0) / NEAR_CELL_SIZE] ^= bit;
    edges->columns[(uint32_t)added->right / NEAR_CELL_SIZE + 1] ^= bit;
    edges->rows[(added->bottom / NEAR_CELL_SIZE - edges->first_row) % EDGE_ROWS] ^= bit;
    edges->rows[(added->top / NEAR_CELL_SIZE + 1 - edges->first_row) % EDGE_ROWS] ^= bit;
}

/* Even pieces take the first half of the boxes, and odd ones the second. */
static void load_piece(NearPieces *restrict near, const SimCourse *course, uint32_t number) {
    Placement *placement = &near->placements[number % 2];
    if (placement->piece && placement->number == number) {
        return;
    }
    *placement = ascent_placement(course, number);
    unsigned first = number % 2 * PIECE_MAX_VARIANT_BOXES;
    uint32_t others = ~(((1U << PIECE_MAX_VARIANT_BOXES) - 1) << first);
    near->floors &= others;
    near->ledges &= others;
    int64_t below = SIM_PX((int64_t)placement_bottom_px(placement)) - REACH;
    Edges edges = {.first_row = (uint32_t)below / NEAR_CELL_SIZE};
    const Movement *movement = sim_movement(course);
    uint32_t rest = placement->piece->variants[placement->variant];
    for (unsigned i = first; rest && i < first + PIECE_MAX_VARIANT_BOXES; i++, rest &= rest - 1) {
        near->boxes[i].index = (uint8_t)__builtin_ctz(rest);
        add_box(near, &edges, i, box_cover(placement_box(placement, near->boxes[i].index)),
                movement);
    }
    for (uint32_t column = 0, inside = 0; column < NEAR_COLUMNS; column++) {
        inside ^= edges.columns[column];
        near->columns[column] = (near->columns[column] & others) | inside << first;
    }
    for (uint32_t row = 0; row < NEAR_ROWS; row++) {
        near->rows[row] &= others;
    }
    for (uint32_t row = 0, inside = 0; row < PIECE_ROWS; row++) {
        inside ^= edges.rows[row];
        near->rows[(edges.first_row + row) % NEAR_ROWS] |= inside << first;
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
