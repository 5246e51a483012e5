#include "route/racer.h"

#include "route/hands.h"

Run *racer_play(Course *course, unsigned skill, uint64_t variant, uint32_t max_ticks) {
    Hands hands = hands_of_skill(skill);
    AUTO_CLEAR(Solution) solution = solution_find(&course->sim, hands.daring, ROUTE_DEFAULT_BUDGET);
    return hands_play(course, &solution, hands, variant * (RACER_MAX_SKILL + 1) + skill, max_ticks);
}
