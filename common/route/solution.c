#include "route/solution.h"

#include "base/array.h"
#include "base/macros.h"
#include "route/reachability.h"
#include "route/target.h"

enum {
    BARRIER_SHARE = 4 /* it may take one part in so many of the budget */
};

/* In the order that they are tried. */
static const MoveStyle STYLES[] = {
    [DARING_LITTLE] = {6, 20, 1},
    [DARING_MUCH] = {6, 6, 1},
    [DARING_ALL] = {6, 0, 1},
    {4, 0, 1},
    {6, 0, 16},
    {2, 0, 2},
    {1, 0, 4},
};

static const SearchOptions ANY_ROUTE = {.greed_percent = 200, .press_ticks = 2};

typedef struct {
    uint32_t missed; /* a target that the moves never touched, or HASH_MAP_NONE */
    bool ran_out;
} SearchFailure;

static SearchFailure try_style(RouteSolution *solution, const SimCourse *course, MoveStyle style,
                               uint64_t limit) {
    MoveBudget budget = {.limit = limit - solution->moves};
    uint32_t missed = HASH_MAP_NONE;
    AUTO(Heuristic) heuristic = heuristic_new(course, style, &budget, &missed);
    if (heuristic) {
        SimState start;
        sim_start(&start, course);
        solution->route = a_star_search(heuristic, &start, ANY_ROUTE, &budget);
    }
    if (solution->route) {
        solution->verdict = ROUTE_FOUND;
        solution->heuristic = TAKE(heuristic);
    }
    solution->moves += budget.spent;
    return (SearchFailure){missed, budget.ran_out};
}

static char *say_undecided(const Level *level, SearchFailure failure) {
    const char *cause =
        failure.ran_out ? "the search ran out of its budget" : "the search tried its finest steps";
    AUTO_FREE char *place = failure.missed == HASH_MAP_NONE
                                ? text_copy("the finish")
                                : target_describe(level, failure.missed);
    return text_format("%s, and neither found a way to %s nor ruled one out", cause, place);
}

RouteSolution route_solution_find(const SimCourse *course, Daring first, uint64_t budget) {
    MoveBudget share = {.limit = budget / BARRIER_SHARE};
    char *barrier = reachability_find_barrier(course, &share);
    RouteSolution solution = {.verdict = barrier ? ROUTE_IMPOSSIBLE : ROUTE_UNDECIDED,
                              .reason = barrier,
                              .moves = share.spent};
    SearchFailure failure = {.missed = HASH_MAP_NONE};
    for (size_t i = first; i < COUNT_OF(STYLES); i++) {
        if (solution.verdict != ROUTE_UNDECIDED || solution.moves == budget) {
            break;
        }
        SearchFailure latest = try_style(&solution, course, STYLES[i], budget);
        failure.missed = latest.ran_out ? failure.missed : latest.missed;
        failure.ran_out |= latest.ran_out;
    }
    failure.ran_out |= solution.moves == budget;
    if (solution.verdict == ROUTE_UNDECIDED) {
        solution.reason = say_undecided(course->level, failure);
    }
    return solution;
}

void route_solution_clear(RouteSolution *solution) {
    RELEASE(solution->heuristic, heuristic_free);
    arrfree(solution->route);
    RELEASE(solution->reason, free);
}
