#include "replay/playback.h"

#include "sim/integer.h"

void playback_start(Playback *playback, const SimCourse *course, Inputs inputs) {
    playback->course = course;
    playback->inputs = inputs;
    playback->span = 0;
    playback->span_played = 0;
    sim_start(&playback->state, course);
}

/* Plays up to `ticks` of one span, and returns how many passed. A finished span is left only when
 * another follows it, since the last one of a recording may yet grow. */
static uint32_t play(Playback *playback, uint32_t ticks, SimEvents *events) {
    const Inputs *inputs = &playback->inputs;
    if (playback->span + 1 < inputs->count &&
        playback->span_played == span_ticks(inputs->spans[playback->span])) {
        playback->span++;
        playback->span_played = 0;
    }
    SimKeys keys = KEYS_NONE;
    uint32_t left = 0;
    if (playback->span < inputs->count) {
        keys = span_keys(inputs->spans[playback->span]);
        left = span_ticks(inputs->spans[playback->span]) - playback->span_played;
    }
    uint32_t passed = sim_advance(&playback->state, playback->course, keys,
                                  (uint32_t)int_min(ticks, left), events);
    playback->span_played += passed;
    return passed;
}

bool playback_step(Playback *playback, SimEvents *events) {
    return play(playback, 1, events) == 1;
}

void playback_seek(Playback *playback, uint32_t tick) {
    if (tick < playback->state.tick) {
        playback_start(playback, playback->course, playback->inputs);
    }
    while (play(playback, tick - playback->state.tick, NULL) > 0) {
    }
}
