/* A finite course: a list of boxes in whole pixels, and a grid that finds the few near a body, so
 * that a tick costs the same on any size of map. The origin is the map's bottom left corner. */
#pragma once

#include "sim/box.h"
#include "sim/integer.h"

#include <stddef.h>

enum {
    LEVEL_MAX_SIDE_PX = 65536,
    LEVEL_MAX_BOXES = 65535,
    LEVEL_MAX_PICKUPS = 4096, /* coins and keys together */
    LEVEL_MAX_NEAR = 255,     /* boxes within a body's reach of one grid cell, of about 73 px */
    LEVEL_MAX_GRID_ENTRIES = 4000000,
};

/* Cells are 2 to the power of this many units across, so that finding one takes no division. */
enum {
    LEVEL_FINE_BITS = 16,
    LEVEL_COARSE_BITS = 17,
    LEVEL_COARSE_MARGIN = SIM_PX(150)
};

/* These values are stored in replays. */
typedef enum {
    PIT_RESPAWN,
    PIT_LOSE,
    PIT_COUNT
} PitRule;

/* What a level is, as its author made it. */
typedef struct {
    MovementKind movement;
    PitRule pit;
    int32_t width_px, height_px;
    int32_t start_x_px, start_y_px; /* the middle of the feet */
    const LevelBox *boxes;
    uint32_t box_count;
} LevelPlan;

/* Lists, for each square of the map, the numbers of the boxes that are near it, in order. */
typedef struct {
    unsigned cell_bits;
    uint32_t columns, rows;
    const uint32_t *starts; /* into `numbers`, with one more to end the last cell */
    const uint16_t *numbers;
} LevelGrid;

/* A plan made ready to play. */
typedef struct {
    LevelPlan plan;
    uint32_t coin_count, pickup_count;
    const Hitbox *hitboxes; /* by number */
    LevelGrid fine;         /* near is within a tick's reach */
    LevelGrid coarse;       /* near is within LEVEL_COARSE_MARGIN, for a wide clearance */
} Level;

typedef enum {
    LEVEL_OK,
    LEVEL_NEEDS_OTHER_RULES,
    LEVEL_BAD_SIZE,
    LEVEL_TOO_MANY_BOXES,
    LEVEL_TOO_MANY_PICKUPS,
    LEVEL_TOO_DENSE,
    LEVEL_BOX_OUTSIDE, /* or of no size */
    LEVEL_NOT_CANONICAL,
    LEVEL_NO_GOAL,
    LEVEL_START_OUTSIDE,
    LEVEL_START_BLOCKED,
    LEVEL_BAD_MOTION, /* a heading or a travel that the kind of box cannot have */
    LEVEL_CHECKPOINT_BLOCKED,
} LevelFault;

/* The canonical order of boxes, for qsort(). A plan lists them in it, with no repeats. */
int level_compare_boxes(const void *a, const void *b);

/* What its rules must allow. */
Kinds level_kinds(const LevelPlan *plan);

/* Checks a plan, and gives the bytes that level_build() needs for it. */
LevelFault level_measure(const LevelPlan *plan, const Rules *rules, size_t *grid_size);

/* Builds a plan that level_measure() passed. The level borrows the plan's boxes and `grid`. */
LevelFault level_build(Level *level, const LevelPlan *plan, const Rules *rules, void *grid);

typedef struct {
    int32_t x_px, y_px;
} LevelPoint;

/* Where the middle of the feet starts: for `checkpoint` 0 at the start, and otherwise at the foot
 * of the box numbered one less. */
LevelPoint level_spawn(const LevelPlan *plan, const Movement *movement, uint32_t checkpoint);

/* The outermost cells reach on beyond the map. */
static inline uint32_t level_cell_at(int64_t position, unsigned cell_bits, uint32_t cells) {
    return (uint32_t)int_min(int_max(position, 0) >> cell_bits, cells - 1);
}

/* The list of the cell that holds a body's corner, given in units. */
static inline const uint16_t *level_grid_list(const LevelGrid *grid, int64_t x, int64_t y,
                                              uint32_t *count) {
    uint32_t cell = level_cell_at(y, grid->cell_bits, grid->rows) * grid->columns +
                    level_cell_at(x, grid->cell_bits, grid->columns);
    *count = grid->starts[cell + 1] - grid->starts[cell];
    return grid->numbers + grid->starts[cell];
}

/* The numbers of all boxes that a body with this corner can touch in one tick. */
static inline const uint16_t *level_boxes_near(const Level *level, int64_t x, int64_t y,
                                               uint32_t *count) {
    return level_grid_list(&level->fine, x, y, count);
}
