#include "music/voice.h"

#include "music/music.h"

#include <math.h>

#define TAU 6.2831853F
#define SILENT 0.0001F
#define DROP_FADE 0.9982F /* a time constant of 25 ms */
#define VIBRATO_HZ 5.5F

static float fade_for(float seconds) {
    return 1 - 1 / (seconds * MUSIC_SAMPLE_RATE);
}

void voice_init(Voice *voice, const Instrument *instrument) {
    *voice = (Voice){instrument, .attack = 1 - fade_for(instrument->attack_s)};
    for (int i = 0; i <= VOICE_WAVE_SIZE; i++) {
        for (int h = 0; h < VOICE_HARMONICS && instrument->harmonics[h] != 0; h++) {
            float cycles = (float)(i * (h + 1) % VOICE_WAVE_SIZE) / VOICE_WAVE_SIZE;
            voice->wave[i] += instrument->harmonics[h] * sinf(TAU * cycles);
        }
    }
}

void voice_start(Voice *voice, int note) {
    voice->step = 440 * exp2f((float)(note - 69) / 12) / MUSIC_SAMPLE_RATE;
    voice->drop = voice->instrument->drop;
    voice->target = 1;
    voice->fade = fade_for(voice->instrument->decay_s);
}

void voice_release(Voice *voice) {
    voice->fade = fade_for(voice->instrument->release_s);
}

float voice_next(Voice *voice) {
    if (voice->target < SILENT && voice->level < SILENT) {
        return 0;
    }
    const Instrument *instrument = voice->instrument;
    voice->level += (voice->target - voice->level) * voice->attack;
    voice->target *= voice->fade;
    voice->drop = voice->drop > SILENT ? voice->drop * DROP_FADE : 0;
    float sway = sway_next(&voice->sway_phase, VIBRATO_HZ / MUSIC_SAMPLE_RATE);
    voice->phase += voice->step * (1 + voice->drop + instrument->vibrato * sway);
    voice->phase -= voice->phase >= 1 ? 1.0F : 0.0F;

    float place = voice->phase * VOICE_WAVE_SIZE;
    const float *wave = &voice->wave[(int)place];
    float tone = wave[0] + (wave[1] - wave[0]) * (place - (float)(int)place);
    float noise = noise_next(&voice->noise);
    float hiss = (noise - voice->last_noise) / 2;
    voice->last_noise = noise;
    return voice->level * (tone + instrument->hiss * hiss);
}
