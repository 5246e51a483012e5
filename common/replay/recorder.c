#include "replay/recorder.h"

struct Recorder {
    Course *course;
    RunOrigin origin;
    GByteArray *spans, *checks;
    SimState state;
};

Recorder *recorder_new(Course *course, RunOrigin origin) {
    Recorder *recorder = g_new(Recorder, 1);
    recorder->course = course_ref(course);
    recorder->origin = origin;
    recorder->spans = g_byte_array_new();
    recorder->checks = g_byte_array_new();
    sim_start(&recorder->state, &course->sim);
    return recorder;
}

void recorder_free(Recorder *recorder) {
    course_unref(recorder->course);
    g_byte_array_unref(recorder->spans);
    g_byte_array_unref(recorder->checks);
    g_free(recorder);
}

static void append_keys(GByteArray *spans, SimKeys keys, uint32_t ticks) {
    if (spans->len > 0 && span_keys(spans->data[spans->len - 1]) == keys) {
        Span *last = &spans->data[spans->len - 1];
        uint32_t added = MIN(ticks, SPAN_MAX_TICKS - span_ticks(*last));
        *last = span_make(keys, span_ticks(*last) + added);
        ticks -= added;
    }
    while (ticks > 0) {
        Span span = span_make(keys, MIN(ticks, SPAN_MAX_TICKS));
        g_byte_array_append(spans, &span, 1);
        ticks -= span_ticks(span);
    }
}

static void append_check(Recorder *recorder) {
    uint16_t check = GUINT16_TO_LE(verifier_check_of(&recorder->state, &recorder->course->sim));
    g_byte_array_append(recorder->checks, (const uint8_t *)&check, CHECK_SIZE);
}

uint32_t recorder_hold(Recorder *recorder, SimKeys keys, uint32_t ticks, SimEvents *events) {
    g_assert(keys <= KEYS_ALL && (!events || ticks == 1));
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
    append_keys(recorder->spans, keys, held);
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
    return (Inputs){recorder->spans->data, recorder->spans->len};
}

Run *recorder_run(const Recorder *recorder, const char *player) {
    RunContent content = {.course = recorder->course->record,
                          .origin = recorder->origin,
                          .claim = result_of(&recorder->state, &recorder->course->sim),
                          .inputs = recorder_inputs(recorder),
                          .checks = recorder->checks->data};
    return run_new_from_content(recorder->course, &content, player);
}
