/* A level for acrobats with jumps enough to be told by its path: a shaft of uneven ledges. */
#pragma once

#include "replay/course.h"
#include "sim/random.h"

static inline Course *acrobat_level_new(void) {
    enum {
        LEDGES = 100,
        GAP_PX = 95,
        TOP_PX = LEDGES * GAP_PX
    };
    LevelBox boxes[LEDGES + 2] = {{.kind = BOX_SOLID, 0, 0, 640, 20},
                                  {.kind = BOX_GOAL, 0, TOP_PX + 40, 640, 20}};
    uint64_t random = 1;
    for (int32_t i = 1; i <= LEDGES; i++) {
        int32_t x_px = 140 + i % 2 * 200 + random_between(&random, 0, 50);
        boxes[i + 1] = (LevelBox){.kind = BOX_SOLID, x_px, i * GAP_PX, 110, 20};
    }
    LevelPlan plan = {MOVEMENT_ACROBAT, PIT_RESPAWN, 640, TOP_PX + 200, 60, 20, boxes, LEDGES + 2};
    return course_new_level("shaft", &plan, RULES_FIRST_FIT, NULL);
}
