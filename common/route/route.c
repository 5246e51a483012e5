#include "route/route.h"

#include "base/array.h"
#include "replay/recorder.h"
#include "route/solution.h"

#include <assert.h>

static Run *record(Course *course, const KeyHold *route) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    for (size_t i = 0; i < arrlenu(route); i++) {
        recorder_hold(recorder, route[i].keys, route[i].ticks, NULL);
    }
    assert(recorder_state(recorder)->end == END_GOAL);
    return recorder_run(recorder, NULL);
}

RouteProof route_prove(Course *course, uint64_t budget) {
    assert(course->sim.level);
    AUTO_CLEAR(RouteSolution) solution = route_solution_find(&course->sim, DARING_ALL, budget);
    return (RouteProof){.verdict = solution.verdict,
                        .run = solution.route ? record(course, solution.route) : NULL,
                        .reason = TAKE(solution.reason),
                        .moves = solution.moves};
}

void route_proof_clear(RouteProof *proof) {
    RELEASE(proof->run, run_unref);
    RELEASE(proof->reason, free);
}
