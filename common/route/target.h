/* What a run must touch, and where it does. A coin goes by its box's number, and all the goals
 * share the number after the last coin's. A key is no target: it is fetched when needed. */
#pragma once

#include "base/text.h"
#include "sim/names.h"

static inline uint32_t target_goal(const Level *level) {
    return level->coin_count;
}

static inline uint32_t target_count(const Level *level) {
    return level->coin_count + 1;
}

/* "the coin at (64, 320)": its top left corner, as the map editor shows it. For free(). */
static inline char *target_describe_box(const Level *level, uint32_t number) {
    const LevelBox *box = &level->plan.boxes[number];
    return text_format("the %s at (%d, %d)", sim_box_names[box->kind], box->x_px,
                       level->plan.height_px - box->y_px - box->height_px);
}

static inline char *target_describe(const Level *level, uint32_t target) {
    uint32_t last_goal = level->plan.box_count - 1;
    while (level->plan.boxes[last_goal].kind != BOX_GOAL) {
        last_goal--;
    }
    return target_describe_box(level, target == target_goal(level) ? last_goal : target);
}

/* A body overlaps a box when its corner lies strictly between these edges. In units. */
typedef struct {
    int64_t left, right, bottom, top;
} Outline;

static inline Outline outline_of(const LevelBox *box, const Movement *movement) {
    return (Outline){SIM_PX(box->x_px) - movement->width, SIM_PX(box->x_px + box->width_px),
                     SIM_PX(box->y_px) - movement->height, SIM_PX(box->y_px + box->height_px)};
}

static inline bool outline_holds(Outline outline, int64_t x, int64_t y) {
    return outline.left < x && x < outline.right && outline.bottom < y && y < outline.top;
}
