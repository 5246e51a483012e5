#include "replay/inputs.h"

uint64_t inputs_ticks(Inputs inputs) {
    uint64_t ticks = 0;
    for (size_t i = 0; i < inputs.count; i++) {
        ticks += span_ticks(inputs.spans[i]);
    }
    return ticks;
}

bool inputs_are_canonical(Inputs inputs) {
    bool split_early = false;
    for (size_t i = 1; i < inputs.count; i++) {
        Span before = inputs.spans[i - 1];
        bool same_keys = span_keys(before ^ inputs.spans[i]) == KEYS_NONE;
        bool has_room = before < span_make(KEYS_NONE, SPAN_MAX_TICKS);
        split_early |= same_keys & has_room;
    }
    return !split_early;
}

size_t inputs_append(Span *spans, size_t count, SimKeys keys, uint32_t ticks) {
    if (count > 0 && span_keys(spans[count - 1]) == keys) {
        ticks += span_ticks(spans[--count]);
    }
    while (ticks > 0) {
        spans[count] = span_make(keys, ticks < SPAN_MAX_TICKS ? ticks : SPAN_MAX_TICKS);
        ticks -= span_ticks(spans[count++]);
    }
    return count;
}

uint32_t inputs_take(Inputs *inputs, SimKeys *keys) {
    if (inputs->count == 0) {
        return 0;
    }
    *keys = span_keys(*inputs->spans);
    uint32_t ticks = 0;
    for (; inputs->count > 0 && span_keys(*inputs->spans) == *keys; inputs->count--) {
        ticks += span_ticks(*inputs->spans++);
    }
    return ticks;
}
