#include "replay/verifier.h"

uint16_t verifier_check_of(const SimState *state, const SimCourse *course) {
    return (uint16_t)sim_hash(state, course);
}

void verifier_start(Verifier *verifier, const SimCourse *course, const RunContent *content) {
    verifier->course = course;
    verifier->content = content;
    verifier->fault = VERIFY_OK;
    verifier->good_tick = 0;
    sim_start(&verifier->state, course);
}

static bool check_holds(const Verifier *verifier) {
    const uint8_t *check =
        verifier->content->checks + verifier->good_tick / CHECK_TICKS * CHECK_SIZE;
    return (check[0] | check[1] << 8) == verifier_check_of(&verifier->state, verifier->course);
}

/* False if the run ends before its keys do, outlasts its claim or fails a check. */
static bool hold(Verifier *verifier, SimKeys keys, uint32_t ticks) {
    SimState *state = &verifier->state;
    if (ticks > verifier->content->claim.ticks - state->tick) {
        return false;
    }
    uint32_t until_check = verifier->good_tick + CHECK_TICKS - state->tick;
    if (ticks >= until_check) {
        if (sim_advance(state, verifier->course, keys, until_check, NULL) < until_check ||
            !check_holds(verifier)) {
            return false;
        }
        verifier->good_tick = state->tick;
        ticks -= until_check;
    }
    return sim_advance(state, verifier->course, keys, ticks, NULL) == ticks;
}
_Static_assert((int)SPAN_MAX_TICKS <= (int)CHECK_TICKS, "a span holds at most one check");

VerifyFault verifier_feed(Verifier *verifier, Inputs piece) {
    for (size_t i = 0; i < piece.count && verifier->fault == VERIFY_OK; i++) {
        if (!hold(verifier, span_keys(piece.spans[i]), span_ticks(piece.spans[i]))) {
            verifier->fault = VERIFY_DESYNC;
        }
    }
    return verifier->fault;
}

VerifyFault verifier_finish(Verifier *verifier) {
    const RunResult *claim = &verifier->content->claim;
    RunResult result = result_of(&verifier->state, verifier->course);
    if (verifier->fault == VERIFY_OK && !result_equal(&result, claim)) {
        verifier->fault = result.hash == claim->hash ? VERIFY_FALSE_CLAIM : VERIFY_DESYNC;
    }
    return verifier->fault;
}
