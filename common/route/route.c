#include "route/route.h"

#include "base/array.h"
#include "base/macros.h"
#include "replay/recorder.h"
#include "route/reachability.h"
#include "route/target.h"

#include <assert.h>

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

/* An acrobat has many more states, so its graph starts with longer moves. */
static const MoveStyle ACROBAT_STYLES[COUNT_OF(STYLES)] = {
    [DARING_LITTLE] = {10, 20, 1},
    [DARING_MUCH] = {10, 6, 1},
    [DARING_ALL] = {10, 0, 1},
    {6, 0, 1},
    {4, 0, 1},
    {2, 0, 2},
    {1, 0, 4},
};

static const SearchOptions ANY_ROUTE = {.greed_percent = 200, .press_ticks = 2};

static Run *record(Course *course, const KeyHold *route) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    for (size_t i = 0; i < arrlenu(route); i++) {
        recorder_hold(recorder, route[i].keys, route[i].ticks, NULL);
    }
    assert(recorder_state(recorder)->end == END_GOAL);
    return recorder_run(recorder, NULL);
}

/* Sets `missed` to a target that the moves never touched, or HASH_MAP_NONE, unless it runs out
 * first. Returns whether it did. */
static bool try_style(RouteSolution *solution, Course *course, MoveStyle style, uint64_t limit,
                      uint32_t *missed) {
    MoveBudget budget = {.limit = limit - solution->moves};
    uint32_t untouched = HASH_MAP_NONE;
    AUTO(Heuristic) heuristic = heuristic_new(&course->sim, style, &budget, &untouched);
    if (heuristic) {
        SimState start;
        sim_start(&start, &course->sim);
        solution->route = a_star_search(heuristic, &start, ANY_ROUTE, &budget);
    }
    if (solution->route) {
        solution->verdict = ROUTE_FOUND;
        solution->run = record(course, solution->route);
        solution->heuristic = TAKE(heuristic);
    }
    solution->moves += budget.spent;
    *missed = budget.ran_out ? *missed : untouched;
    return budget.ran_out;
}

static char *say_undecided(const Level *level, uint32_t missed, bool ran_out) {
    const char *cause =
        ran_out ? "the search ran out of its budget" : "the search tried its finest steps";
    AUTO_FREE char *place =
        missed == HASH_MAP_NONE ? text_copy("the finish") : target_describe(level, missed);
    return text_format("%s, and neither found a way to %s nor ruled one out", cause, place);
}

RouteSolution route_solution_find(Course *course, Daring first, uint64_t budget) {
    assert(course->sim.level);
    MoveBudget share = {.limit = budget / BARRIER_SHARE};
    char *barrier = reachability_find_barrier(&course->sim, &share);
    RouteSolution solution = {.verdict = barrier ? ROUTE_IMPOSSIBLE : ROUTE_UNDECIDED,
                              .reason = barrier,
                              .moves = share.spent};
    uint32_t missed = HASH_MAP_NONE;
    bool ran_out = false;
    const MoveStyle *styles =
        course->sim.level->plan.movement == MOVEMENT_ACROBAT ? ACROBAT_STYLES : STYLES;
    for (size_t i = first;
         i < COUNT_OF(STYLES) && solution.verdict == ROUTE_UNDECIDED && solution.moves < budget;
         i++) {
        ran_out |= try_style(&solution, course, styles[i], budget, &missed);
    }
    if (solution.verdict == ROUTE_UNDECIDED) {
        solution.reason =
            say_undecided(course->sim.level, missed, ran_out || solution.moves == budget);
    }
    return solution;
}

void route_solution_clear(RouteSolution *solution) {
    RELEASE(solution->heuristic, heuristic_free);
    RELEASE(solution->run, run_unref);
    arrfree(solution->route);
    RELEASE(solution->reason, free);
}
