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

/* Plays holds up to tick `until`, which is at the next check or before it. False if the run ends
 * before its keys do, or fails the check. */
static bool play(Verifier *verifier, const KeyHold *holds, size_t count, uint32_t until) {
    sim_play(&verifier->state, verifier->course, holds, count, NULL);
    bool at_check = until == verifier->good_tick + CHECK_TICKS;
    if (verifier->state.tick < until || (at_check && !check_holds(verifier))) {
        return false;
    }
    verifier->good_tick = at_check ? until : verifier->good_tick;
    return true;
}

/* Also false if the keys outlast the claim. */
static bool play_spans(Verifier *verifier, Inputs inputs) {
    KeyHold holds[CHECK_TICKS + 1];
    size_t count = 0;
    uint32_t until = verifier->state.tick;
    size_t i = 0;
    for (; i < inputs.count; i++) {
        KeyHold hold = {span_keys(inputs.spans[i]), span_ticks(inputs.spans[i])};
        if (until + hold.ticks > verifier->content->claim.ticks) {
            break;
        }
        until += hold.ticks;
        uint32_t check_tick = verifier->good_tick + CHECK_TICKS;
        if (until >= check_tick) {
            holds[count] = (KeyHold){hold.keys, hold.ticks - (until - check_tick)};
            if (!play(verifier, holds, count + 1, check_tick)) {
                return false;
            }
            hold.ticks = until - check_tick;
            count = 0;
        }
        holds[count++] = hold;
    }
    return play(verifier, holds, count, until) && i == inputs.count;
}
_Static_assert((int)SPAN_MAX_TICKS <= (int)CHECK_TICKS, "a span holds at most one check");

VerifyFault verifier_feed(Verifier *verifier, Inputs piece) {
    if (verifier->fault == VERIFY_OK && !play_spans(verifier, piece)) {
        verifier->fault = VERIFY_DESYNC;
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
