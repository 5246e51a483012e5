#include "route/route.h"

#include "replay/recorder.h"
#include "route/solution.h"

#include <assert.h>

static Run *record(Course *course, const GArray *route) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    for (guint i = 0; i < route->len; i++) {
        Hold hold = g_array_index(route, Hold, i);
        recorder_hold(recorder, hold.keys, hold.ticks, NULL);
    }
    assert(recorder_state(recorder)->end == END_GOAL);
    return recorder_run(recorder, NULL);
}

RouteProof route_prove(Course *course, uint64_t budget) {
    assert(course->sim.level);
    AUTO_CLEAR(Solution) solution = solution_find(&course->sim, DARING_ALL, budget);
    return (RouteProof){.verdict = solution.verdict,
                        .run = solution.route ? record(course, solution.route) : NULL,
                        .reason = TAKE(solution.reason),
                        .moves = solution.moves};
}

void route_proof_clear(RouteProof *proof) {
    RELEASE(proof->run, run_unref);
    RELEASE(proof->reason, free);
}
