#include "route/solution.h"

#include "base/macros.h"
#include "route/barrier.h"
#include "route/target.h"

enum {
    BARRIER_SHARE = 4 /* it may take one part in so many of the budget */
};

/* In the order that they are tried. */
static const Gait GAITS[] = {
    [DARING_LITTLE] = {6, 20, 1},
    [DARING_MUCH] = {6, 6, 1},
    [DARING_ALL] = {6, 0, 1},
    {4, 0, 1},
    {6, 0, 16},
    {2, 0, 2},
    {1, 0, 4},
};

static const Taste ANY_ROUTE = {.greed_percent = 200, .press_ticks = 2};

typedef struct {
    uint32_t missed; /* a target that a gait never touched, or TABLE_NONE */
    bool ran_out;
} Failure;

static Failure try_gait(Solution *solution, const SimCourse *course, Gait gait, uint64_t limit) {
    Budget budget = {.limit = limit - solution->moves};
    uint32_t missed = TABLE_NONE;
    AUTO(Guide) guide = guide_new(course, gait, &budget, &missed);
    if (guide) {
        SimState start;
        sim_start(&start, course);
        solution->route = search_route(guide, &start, ANY_ROUTE, &budget);
    }
    if (solution->route) {
        solution->verdict = ROUTE_FOUND;
        solution->guide = TAKE(guide);
    }
    solution->moves += budget.spent;
    return (Failure){missed, budget.ran_out};
}

static char *say_undecided(const Level *level, Failure failure) {
    const char *cause =
        failure.ran_out ? "the search ran out of its budget" : "the search tried its finest steps";
    AUTO_FREE char *place = failure.missed == TABLE_NONE ? text_copy("the finish")
                                                         : target_describe(level, failure.missed);
    return text_format("%s, and neither found a way to %s nor ruled one out", cause, place);
}

Solution solution_find(const SimCourse *course, Daring first, uint64_t budget) {
    Budget share = {.limit = budget / BARRIER_SHARE};
    char *barrier = barrier_find(course, &share);
    Solution solution = {.verdict = barrier ? ROUTE_IMPOSSIBLE : ROUTE_UNDECIDED,
                         .reason = barrier,
                         .moves = share.spent};
    Failure failure = {.missed = TABLE_NONE};
    for (size_t i = first; i < COUNT_OF(GAITS); i++) {
        if (solution.verdict != ROUTE_UNDECIDED || solution.moves == budget) {
            break;
        }
        Failure latest = try_gait(&solution, course, GAITS[i], budget);
        failure.missed = latest.ran_out ? failure.missed : latest.missed;
        failure.ran_out |= latest.ran_out;
    }
    failure.ran_out |= solution.moves == budget;
    if (solution.verdict == ROUTE_UNDECIDED) {
        solution.reason = say_undecided(course->level, failure);
    }
    return solution;
}

void solution_clear(Solution *solution) {
    RELEASE(solution->guide, guide_free);
    RELEASE(solution->route, g_array_unref);
    RELEASE(solution->reason, free);
}
