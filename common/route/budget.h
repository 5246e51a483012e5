/* How much work a search may still do, in the moves of route.h. Private to this folder. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t limit, spent;
    bool ran_out; /* of moves, or of the memory that one of the stages allows itself */
} Budget;

/* False, now and from here on, if there are not that many left. */
static inline bool budget_spend(Budget *budget, uint64_t moves) {
    budget->ran_out |= moves > budget->limit - budget->spent;
    budget->spent += budget->ran_out ? 0 : moves;
    return !budget->ran_out;
}
