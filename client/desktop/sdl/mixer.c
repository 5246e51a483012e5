#include "desktop/sdl/mixer.h"

#include "assets/assets.h"
#include "base/macros.h"

#include <SDL.h>
#include <glib.h>
#include <math.h>

enum {
    BLOCK = 256
};

_Static_assert((int)MUSIC_SAMPLE_RATE == (int)ASSETS_SAMPLE_RATE,
               "they are added sample by sample");

static Effect load_effect(const EmbeddedFile *wav) {
    SDL_AudioSpec spec = {0};
    Uint8 *bytes = NULL;
    Uint32 size = 0;
    SDL_LoadWAV_RW(SDL_RWFromConstMem(wav->data, (int)wav->size), 1, &spec, &bytes, &size);
    g_assert(spec.freq == ASSETS_SAMPLE_RATE && spec.format == AUDIO_S16LSB && spec.channels == 1);
    return (Effect){(int16_t *)bytes, size / 2, size / 2};
}

void mixer_init(Mixer *mixer) {
    *mixer = (Mixer){.volume_percent = 100, .music = music_new()};
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        mixer->effects[sound] = load_effect(assets_sound(sound));
    }
}

void mixer_clear(Mixer *mixer) {
    free(mixer->music);
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        SDL_FreeWAV((Uint8 *)mixer->effects[sound].samples);
    }
}

void mixer_start(Mixer *mixer, SoundSet sounds) {
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        if (sounds & sound_bit(sound)) {
            mixer->effects[sound].played = 0;
        }
    }
}

static void add_effect(Effect *effect, float gain, float *sums, size_t count) {
    for (size_t i = 0; i < count && effect->played < effect->count; i++, effect->played++) {
        sums[i] += gain * (float)GINT16_FROM_LE(effect->samples[effect->played]) / INT16_MAX;
    }
}

void mixer_fill(Mixer *mixer, int16_t *out, size_t count) {
    for (size_t done = 0; done < count; done += BLOCK) {
        float sums[BLOCK];
        size_t size = MIN(count - done, BLOCK);
        music_render(mixer->music, &mixer->mood, sums, size);
        for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
            add_effect(&mixer->effects[sound], music_gain(mixer->volume_percent), sums, size);
        }
        for (size_t i = 0; i < size; i++) {
            out[done + i] = (int16_t)lrintf(music_limit(sums[i]) * INT16_MAX);
        }
    }
}
