#include "replay/recorder.h"

#include "base/array.h"
#include "base/macros.h"

#include <assert.h>

struct Recorder {
    Course *course;
    RunOrigin origin;
    Span *spans;     /* an array */
    uint8_t *checks; /* an array */
    SimState state;
};

Recorder *recorder_new(Course *course, RunOrigin origin) {
    Recorder *recorder = memory_new(Recorder, 1);
    recorder->course = course_ref(course);
    recorder->origin = origin;
    sim_start(&recorder->state, &course->sim);
    return recorder;
}

void recorder_free(Recorder *recorder) {
    course_unref(recorder->course);
    arrfree(recorder->spans);
    arrfree(recorder->checks);
    free(recorder);
}

static void append_keys(Recorder *recorder, SimKeys keys, uint32_t ticks) {
    size_t count = arrlenu(recorder->spans);
    arrsetcap(recorder->spans, count + ticks / SPAN_MAX_TICKS + 1);
    count = inputs_append(recorder->spans, count, keys, ticks);
    arrsetlen(recorder->spans, count);
}

static void append_check(Recorder *recorder) {
    ByteWriter writer = bytes_writer(arraddnptr(recorder->checks, CHECK_SIZE), CHECK_SIZE);
    bytes_write_uint(&writer, verifier_check_of(&recorder->state, &recorder->course->sim),
                     CHECK_SIZE);
}

uint32_t recorder_hold(Recorder *recorder, SimKeys keys, uint32_t ticks, SimEvents *events) {
    assert(keys <= KEYS_ALL && (!events || ticks == 1));
    SimState *state = &recorder->state;
    uint32_t held = 0;
    do {
        uint32_t until_check = CHECK_TICKS - state->tick % CHECK_TICKS;
        uint32_t passed = sim_advance(state, &recorder->course->sim, keys,
                                      MIN(ticks - held, until_check), events);
        if (passed == until_check) {
            append_check(recorder);
        }
        held += passed;
    } while (held < ticks && !sim_is_over(state));
    append_keys(recorder, keys, held);
    return held;
}

void recorder_feed(Recorder *recorder, Inputs inputs, uint32_t until_tick) {
    for (size_t i = 0; i < inputs.count && recorder->state.tick < until_tick; i++) {
        uint32_t ticks = MIN(span_ticks(inputs.spans[i]), until_tick - recorder->state.tick);
        if (recorder_hold(recorder, span_keys(inputs.spans[i]), ticks, NULL) == 0) {
            break;
        }
    }
}

const SimState *recorder_state(const Recorder *recorder) {
    return &recorder->state;
}

Inputs recorder_inputs(const Recorder *recorder) {
    return (Inputs){recorder->spans, arrlenu(recorder->spans)};
}

Run *recorder_run(const Recorder *recorder, const char *player) {
    RunContent content = {.course = recorder->course->record,
                          .origin = recorder->origin,
                          .claim = result_of(&recorder->state, &recorder->course->sim),
                          .inputs = recorder_inputs(recorder),
                          .checks = recorder->checks};
    return run_new_from_content(recorder->course, &content, player);
}
