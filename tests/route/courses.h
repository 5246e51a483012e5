/* Levels for the solver's tests, 800 x 600 px with the start at (100, 40). */
#pragma once

#include "base/macros.h"
#include "replay/run.h"
#include "support/check.h"

/* Under the start, and 200 px wide. */
#define LEDGE                                                                                      \
    { .kind = BOX_SOLID, 0, 0, 200, 40 }
#define FLOOR                                                                                      \
    { .kind = BOX_SOLID, 0, 0, 800, 40 }

Course *course_of(MovementKind movement, PitRule pit, const LevelBox *boxes, size_t count);
#define COURSE(movement, pit, ...)                                                                 \
    course_of(movement, pit, (LevelBox[]){__VA_ARGS__}, COUNT_OF(((LevelBox[]){__VA_ARGS__})))

/* It is a bot's, it verifies, and it ends at the goal. */
void assert_finishes(const Run *run);
