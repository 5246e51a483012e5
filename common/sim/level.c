#include "sim/level.h"

/* A grid's size, and how far beside, below and above a box a body's corner counts as near it. */
typedef struct {
    LevelGrid grid;
    int64_t beside, below, above;
} Layout;

/* Cells, with both ends included. */
typedef struct {
    uint32_t left, right, bottom, top;
} CellRange;

static LevelGrid grid_over(const LevelPlan *plan, unsigned cell_bits) {
    return (LevelGrid){cell_bits, .columns = ((uint32_t)SIM_PX(plan->width_px) >> cell_bits) + 1,
                       .rows = ((uint32_t)SIM_PX(plan->height_px) >> cell_bits) + 1};
}

/* Near is one tick before the body touches the box, or when it looks ahead to it. */
static Layout fine_layout(const LevelPlan *plan, const Rules *rules) {
    const Movement *movement = &rules->movements[plan->movement];
    SpeedBounds top = movement->top_speed;
    int32_t patience = movement->patience_ticks;
    return (Layout){
        grid_over(plan, LEVEL_FINE_BITS),
        .beside = int_max(top.run, rules->boxes.boost_speed * patience + movement->corner_slack),
        .below = top.rise, .above = int_max(top.fall, top.fall * patience)};
}

static Layout coarse_layout(const LevelPlan *plan) {
    return (Layout){grid_over(plan, LEVEL_COARSE_BITS), LEVEL_COARSE_MARGIN, LEVEL_COARSE_MARGIN,
                    LEVEL_COARSE_MARGIN};
}

static CellRange cells_near(const LevelBox *still, const Layout *layout, const Movement *movement) {
    const LevelGrid *grid = &layout->grid;
    LevelBox box = box_cover(*still);
    int64_t left = SIM_PX(box.x_px) - movement->width - layout->beside;
    int64_t right = SIM_PX(box.x_px + box.width_px) + layout->beside;
    int64_t bottom = SIM_PX(box.y_px) - movement->height - layout->below;
    int64_t top = SIM_PX(box.y_px + box.height_px) + layout->above;
    return (CellRange){level_cell_at(left, grid->cell_bits, grid->columns),
                       level_cell_at(right, grid->cell_bits, grid->columns),
                       level_cell_at(bottom, grid->cell_bits, grid->rows),
                       level_cell_at(top, grid->cell_bits, grid->rows)};
}

static size_t entries_for(const LevelBox *box, const Layout *layout, const Movement *movement) {
    CellRange range = cells_near(box, layout, movement);
    return (size_t)(range.right - range.left + 1) * (range.top - range.bottom + 1);
}

/* A grid's memory, in words of 32 bits. */
static size_t grid_words(const LevelGrid *grid, size_t entries) {
    return (size_t)grid->columns * grid->rows + 1 + (entries + 1) / 2;
}

int level_compare_boxes(const void *a, const void *b) {
    const LevelBox *p = a;
    const LevelBox *q = b;
    const int64_t differences[] = {
        (int64_t)p->kind - q->kind,           (int64_t)p->y_px - q->y_px,
        (int64_t)p->x_px - q->x_px,           (int64_t)p->width_px - q->width_px,
        (int64_t)p->height_px - q->height_px, (int64_t)p->heading - q->heading,
        (int64_t)p->travel_px - q->travel_px,
    };
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++) {
        if (differences[i] != 0) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

static bool lies_within(int32_t start, int32_t length, int32_t side) {
    return start >= 0 && length > 0 && (int64_t)start + length <= side;
}

LevelPoint level_spawn(const LevelPlan *plan, const Movement *movement, uint32_t checkpoint) {
    if (checkpoint == 0) {
        return (LevelPoint){plan->start_x_px, plan->start_y_px};
    }
    const LevelBox *box = &plan->boxes[checkpoint - 1];
    int32_t half_px = movement->width / 2 / SIM_UNITS_PER_PX;
    int64_t x_px = int_clamp(box->x_px + box->width_px / 2, half_px, plan->width_px - half_px);
    return (LevelPoint){(int32_t)x_px, box->y_px};
}

static bool blocks_spawn(const LevelBox *box, LevelPoint spawn, const Movement *movement) {
    int32_t x = SIM_PX(spawn.x_px) - movement->width / 2;
    int32_t y = SIM_PX(spawn.y_px);
    return (box->kind == BOX_SOLID || box->kind == BOX_DOOR || box->kind == BOX_HAZARD) &&
           x + movement->width > SIM_PX(box->x_px) && x < SIM_PX(box->x_px + box->width_px) &&
           y + movement->height > SIM_PX(box->y_px) && y < SIM_PX(box->y_px + box->height_px);
}

static bool has_good_motion(const LevelBox *box) {
    Heading last = box->kind == BOX_WIND        ? HEADING_UP
                   : box_has_heading(box->kind) ? HEADING_LEFT
                                                : HEADING_RIGHT;
    return (unsigned)box->heading <= last &&
           (box->kind == BOX_MOVING ? box->travel_px > 0 && box->travel_px <= BOX_MAX_TRAVEL_PX
                                    : box->travel_px == 0);
}

static LevelFault check_outline(const LevelPlan *plan, const Movement *movement) {
    if (!lies_within(0, plan->width_px, LEVEL_MAX_SIDE_PX) ||
        !lies_within(0, plan->height_px, LEVEL_MAX_SIDE_PX)) {
        return LEVEL_BAD_SIZE;
    }
    if (plan->box_count > LEVEL_MAX_BOXES) {
        return LEVEL_TOO_MANY_BOXES;
    }
    int64_t x = SIM_PX((int64_t)plan->start_x_px);
    if (x < movement->width / 2 || x > SIM_PX(plan->width_px) - movement->width / 2 ||
        plan->start_y_px < 0 || plan->start_y_px > plan->height_px) {
        return LEVEL_START_OUTSIDE;
    }
    return LEVEL_OK;
}

static LevelFault check_box(const LevelPlan *plan, const Movement *movement, uint32_t number) {
    const LevelBox *box = &plan->boxes[number];
    if (!lies_within(box->x_px, box->width_px, plan->width_px) ||
        !lies_within(box->y_px, box->height_px, plan->height_px)) {
        return LEVEL_BOX_OUTSIDE;
    }
    if (!has_good_motion(box)) {
        return LEVEL_BAD_MOTION;
    }
    if (!lies_within(box_cover(*box).x_px, box_cover(*box).width_px, plan->width_px)) {
        return LEVEL_BOX_OUTSIDE;
    }
    if (number > 0 && level_compare_boxes(box - 1, box) >= 0) {
        return LEVEL_NOT_CANONICAL;
    }
    if (box->kind <= BOX_KEY && number >= LEVEL_MAX_PICKUPS) {
        return LEVEL_TOO_MANY_PICKUPS;
    }
    return blocks_spawn(box, level_spawn(plan, movement, 0), movement) ? LEVEL_START_BLOCKED
                                                                       : LEVEL_OK;
}

Kinds level_kinds(const LevelPlan *plan) {
    Kinds used = {.modes = 1U << MODE_LEVEL, .movements = 1U << plan->movement};
    for (uint32_t i = 0; i < plan->box_count; i++) {
        used.boxes |= 1U << plan->boxes[i].kind;
    }
    return used;
}

LevelFault level_measure(const LevelPlan *plan, const Rules *rules, size_t *grid_size) {
    Kinds used = level_kinds(plan);
    if (!rules_allow(rules, used)) {
        return LEVEL_NEEDS_OTHER_RULES;
    }
    const Movement *movement = &rules->movements[plan->movement];
    LevelFault fault = check_outline(plan, movement);
    if (fault != LEVEL_OK) {
        return fault;
    }
    Layout fine = fine_layout(plan, rules);
    Layout coarse = coarse_layout(plan);
    size_t fine_entries = 0;
    size_t coarse_entries = 0;
    for (uint32_t i = 0; i < plan->box_count; i++) {
        fault = check_box(plan, movement, i);
        if (fault != LEVEL_OK) {
            return fault;
        }
        fine_entries += entries_for(&plan->boxes[i], &fine, movement);
        coarse_entries += entries_for(&plan->boxes[i], &coarse, movement);
        if (fine_entries > LEVEL_MAX_GRID_ENTRIES) {
            return LEVEL_TOO_DENSE;
        }
    }
    if (!(used.boxes & 1U << BOX_GOAL)) {
        return LEVEL_NO_GOAL;
    }
    size_t words = grid_words(&fine.grid, fine_entries) + grid_words(&coarse.grid, coarse_entries);
    *grid_size = plan->box_count * sizeof(Hitbox) + words * sizeof(uint32_t);
    return LEVEL_OK;
}

/* With `numbers` NULL, counts each box in each of its cells. Otherwise files it there, filling each
 * cell from its end to its start. */
static void spread_boxes(const LevelPlan *plan, const Layout *layout, const Movement *movement,
                         uint32_t *starts, uint16_t *numbers) {
    for (uint32_t number = plan->box_count; number-- > 0;) {
        CellRange range = cells_near(&plan->boxes[number], layout, movement);
        for (uint32_t row = range.bottom; row <= range.top; row++) {
            for (uint32_t column = range.left; column <= range.right; column++) {
                uint32_t *start = &starts[row * layout->grid.columns + column];
                if (numbers) {
                    numbers[--*start] = (uint16_t)number;
                } else {
                    ++*start;
                }
            }
        }
    }
}

/* Builds a grid at `*memory` and moves that past it. Returns the length of its longest list. */
static uint32_t build_grid(LevelGrid *grid, Layout layout, const LevelPlan *plan,
                           const Movement *movement, uint32_t **memory) {
    uint32_t cells = layout.grid.columns * layout.grid.rows;
    uint32_t *starts = *memory;
    uint16_t *numbers = (uint16_t *)(starts + cells + 1);
    __builtin_memset(starts, 0, (cells + 1) * sizeof *starts);
    spread_boxes(plan, &layout, movement, starts, NULL);
    uint32_t longest = 0;
    uint32_t entries = 0;
    for (uint32_t cell = 0; cell <= cells; cell++) {
        longest = (uint32_t)int_max(longest, starts[cell]);
        entries += starts[cell];
        starts[cell] = entries;
    }
    spread_boxes(plan, &layout, movement, starts, numbers);
    *grid = layout.grid;
    grid->starts = starts;
    grid->numbers = numbers;
    *memory += grid_words(grid, entries);
    return longest;
}

static bool is_checkpoint_blocked(const Level *level, const Movement *movement, uint32_t number) {
    LevelPoint spawn = level_spawn(&level->plan, movement, number + 1);
    uint32_t count = 0;
    const uint16_t *near = level_boxes_near(level, SIM_PX(spawn.x_px) - movement->width / 2,
                                            SIM_PX(spawn.y_px), &count);
    bool blocked = false;
    for (uint32_t i = 0; i < count; i++) {
        blocked |= blocks_spawn(&level->plan.boxes[near[i]], spawn, movement);
    }
    return blocked;
}

LevelFault level_build(Level *level, const LevelPlan *plan, const Rules *rules, void *grid) {
    const Movement *movement = &rules->movements[plan->movement];
    Hitbox *hitboxes = grid;
    uint32_t *memory = (uint32_t *)(hitboxes + plan->box_count);
    *level = (Level){.plan = *plan, .hitboxes = hitboxes};
    if (build_grid(&level->fine, fine_layout(plan, rules), plan, movement, &memory) >
        LEVEL_MAX_NEAR) {
        return LEVEL_TOO_DENSE;
    }
    build_grid(&level->coarse, coarse_layout(plan), plan, movement, &memory);
    for (uint32_t i = 0; i < plan->box_count; i++) {
        BoxKind kind = plan->boxes[i].kind;
        hitbox_of_box(&hitboxes[i], plan->boxes[i], movement);
        level->coin_count += kind == BOX_COIN;
        level->pickup_count += kind <= BOX_KEY;
        if (kind == BOX_CHECKPOINT && is_checkpoint_blocked(level, movement, i)) {
            return LEVEL_CHECKPOINT_BLOCKED;
        }
    }
    return LEVEL_OK;
}
