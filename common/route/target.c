#include "route/target.h"

#include "base/text.h"
#include "sim/names.h"

char *target_describe_box(const Level *level, uint32_t box) {
    const LevelBox *it = &level->plan.boxes[box];
    return text_format("the %s at (%d, %d)", sim_box_names[it->kind], it->x_px,
                       level->plan.height_px - it->y_px - it->height_px);
}

char *target_describe(const Level *level, uint32_t target) {
    uint32_t last_goal = level->plan.box_count - 1;
    return target_describe_box(level, target == target_goal(level) ? last_goal : target);
}
