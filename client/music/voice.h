/* One note at a time, of one instrument: a wave made of harmonics, noise, and an envelope. */
#pragma once

#include <stdint.h>

enum {
    VOICE_HARMONICS = 8,
    VOICE_WAVE_SIZE = 256
};

typedef struct {
    float harmonics[VOICE_HARMONICS];
    float hiss;                         /* the level of bright noise */
    float attack_s, decay_s, release_s; /* time constants. The decay is while a note is held */
    float drop;                         /* a drum starts this many times its pitch above it */
    float vibrato;                      /* as a share of the pitch */
    float echo;                         /* the share that is sent to it */
} Instrument;

typedef struct {
    const Instrument *instrument;
    float wave[VOICE_WAVE_SIZE + 1];
    float phase, step; /* in cycles, and cycles a sample */
    float drop, sway_phase;
    float level, target;
    float attack, fade; /* factors for each sample */
    uint32_t noise;
    float last_noise;
} Voice;

void voice_init(Voice *voice, const Instrument *instrument);
/* `note` is MIDI's number. The wave and the level go on from where they are, so nothing clicks. */
void voice_start(Voice *voice, int note);
void voice_release(Voice *voice);
float voice_next(Voice *voice);

/* White, from -1 to 1. */
static inline float noise_next(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8) / (1 << 23) - 1;
}

/* From -1 to 1 and back, smoothly, as `*phase` goes round by `step`. */
static inline float sway_next(float *phase, float step) {
    *phase += *phase + step < 1 ? step : step - 1;
    float saw = 2 * *phase - 1;
    return 4 * saw * (saw < 0 ? 1 + saw : 1 - saw);
}
