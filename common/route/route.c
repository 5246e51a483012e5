#include "route/route.h"

#include "replay/recorder.h"
#include "route/solution.h"

static Run *record(Course *course, const GArray *route) {
    g_autoptr(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    for (guint i = 0; i < route->len; i++) {
        Hold hold = g_array_index(route, Hold, i);
        recorder_hold(recorder, hold.keys, hold.ticks, NULL);
    }
    g_assert(recorder_state(recorder)->end == END_GOAL);
    return recorder_run(recorder, NULL);
}

RouteProof route_prove(Course *course, uint64_t budget) {
    g_assert(course->sim.level);
    g_auto(Solution) solution = solution_find(&course->sim, DARING_ALL, budget);
    return (RouteProof){.verdict = solution.verdict,
                        .run = solution.route ? record(course, solution.route) : NULL,
                        .reason = g_steal_pointer(&solution.reason),
                        .moves = solution.moves};
}

void route_proof_clear(RouteProof *proof) {
    g_clear_pointer(&proof->run, run_unref);
    g_clear_pointer(&proof->reason, g_free);
}
