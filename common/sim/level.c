#include "sim/level.h"

#include "sim/integer.h"

/* Cells, with both ends included. */
typedef struct {
    uint32_t left, right, bottom, top;
} CellRange;

static uint32_t cells_across(int32_t side_px) {
    return (uint32_t)(SIM_PX(side_px) / LEVEL_CELL_SIZE) + 1;
}

/* The outermost cells reach on beyond the map. */
static uint32_t cell_at(int64_t position, uint32_t cells) {
    return (uint32_t)int_min(int_max(position, 0) / LEVEL_CELL_SIZE, cells - 1);
}

/* Everywhere that a body's corner can be, one tick before it touches the box, or when it looks
 * ahead to it. */
static CellRange cells_near(const LevelBox *still, const LevelPlan *plan, const Rules *rules) {
    const Movement *movement = &rules->movements[plan->movement];
    SpeedBounds top = movement->top_speed;
    int32_t patience = movement->patience_ticks;
    int64_t run = int_max(top.run, rules->boxes.boost_speed * patience + movement->corner_slack);
    int64_t fall = int_max(top.fall, top.fall * patience);
    uint32_t columns = cells_across(plan->width_px);
    uint32_t rows = cells_across(plan->height_px);
    LevelBox box = box_cover(*still);
    return (CellRange){
        .left = cell_at(SIM_PX(box.x_px) - movement->width - run, columns),
        .right = cell_at(SIM_PX(box.x_px + box.width_px) + run, columns),
        .bottom = cell_at(SIM_PX(box.y_px) - movement->height - top.rise, rows),
        .top = cell_at(SIM_PX(box.y_px + box.height_px) + fall, rows),
    };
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
    size_t entries = 0;
    for (uint32_t i = 0; i < plan->box_count; i++) {
        fault = check_box(plan, movement, i);
        if (fault != LEVEL_OK) {
            return fault;
        }
        CellRange range = cells_near(&plan->boxes[i], plan, rules);
        entries += (range.right - range.left + 1) * (range.top - range.bottom + 1);
        if (entries > LEVEL_MAX_GRID_ENTRIES) {
            return LEVEL_TOO_DENSE;
        }
    }
    if (!(used.boxes & 1U << BOX_GOAL)) {
        return LEVEL_NO_GOAL;
    }
    size_t cells = cells_across(plan->width_px) * cells_across(plan->height_px);
    *grid_size = (cells + 1) * sizeof(uint32_t) + entries * sizeof(uint16_t);
    return LEVEL_OK;
}

/* With `numbers` NULL, counts the box in each of its cells. Otherwise files it there, filling each
 * cell from its end to its start. */
static void spread_box(const Level *level, const Rules *rules, uint32_t number, uint32_t *starts,
                       uint16_t *numbers) {
    CellRange range = cells_near(&level->plan.boxes[number], &level->plan, rules);
    for (uint32_t row = range.bottom; row <= range.top; row++) {
        for (uint32_t column = range.left; column <= range.right; column++) {
            uint32_t *start = &starts[row * level->columns + column];
            if (numbers) {
                numbers[--*start] = (uint16_t)number;
            } else {
                ++*start;
            }
        }
    }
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
    uint32_t columns = cells_across(plan->width_px);
    uint32_t rows = cells_across(plan->height_px);
    uint32_t cells = columns * rows;
    uint32_t *starts = grid;
    uint16_t *numbers = (uint16_t *)(starts + cells + 1);
    *level = (Level){.plan = *plan,
                     .columns = columns,
                     .rows = rows,
                     .cell_starts = starts,
                     .cell_boxes = numbers};

    __builtin_memset(starts, 0, (cells + 1) * sizeof *starts);
    for (uint32_t i = 0; i < plan->box_count; i++) {
        level->coin_count += plan->boxes[i].kind == BOX_COIN;
        level->pickup_count += plan->boxes[i].kind <= BOX_KEY;
        spread_box(level, rules, i, starts, NULL);
    }
    for (uint32_t cell = 0, total = 0; cell <= cells; cell++) {
        if (starts[cell] > LEVEL_MAX_NEAR) {
            return LEVEL_TOO_DENSE;
        }
        total += starts[cell];
        starts[cell] = total;
    }
    for (uint32_t i = plan->box_count; i-- > 0;) {
        spread_box(level, rules, i, starts, numbers);
    }
    for (uint32_t i = 0; i < plan->box_count; i++) {
        if (plan->boxes[i].kind == BOX_CHECKPOINT &&
            is_checkpoint_blocked(level, &rules->movements[plan->movement], i)) {
            return LEVEL_CHECKPOINT_BLOCKED;
        }
    }
    return LEVEL_OK;
}

const uint16_t *level_boxes_near(const Level *level, int64_t x, int64_t y, uint32_t *count) {
    uint32_t cell = cell_at(y, level->rows) * level->columns + cell_at(x, level->columns);
    *count = level->cell_starts[cell + 1] - level->cell_starts[cell];
    return level->cell_boxes + level->cell_starts[cell];
}
