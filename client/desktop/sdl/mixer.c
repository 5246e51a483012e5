#include "desktop/sdl/mixer.h"

#include "assets/assets.h"
#include "base/macros.h"

#include <SDL.h>
#include <glib.h>

static Voice load_voice(const EmbeddedFile *wav) {
    SDL_AudioSpec spec = {0};
    Uint8 *bytes = NULL;
    Uint32 size = 0;
    SDL_LoadWAV_RW(SDL_RWFromConstMem(wav->data, (int)wav->size), 1, &spec, &bytes, &size);
    g_assert(spec.freq == ASSETS_SAMPLE_RATE && spec.format == AUDIO_S16LSB && spec.channels == 1);
    return (Voice){(int16_t *)bytes, size / 2, size / 2};
}

void mixer_init(Mixer *mixer) {
    mixer->volume_percent = 100;
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        mixer->voices[sound] = load_voice(assets_sound(sound));
    }
}

void mixer_clear(Mixer *mixer) {
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        SDL_FreeWAV((Uint8 *)mixer->voices[sound].samples);
    }
}

void mixer_start(Mixer *mixer, SoundSet sounds) {
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        if (sounds & sound_bit(sound)) {
            mixer->voices[sound].played = 0;
        }
    }
}

void mixer_fill(Mixer *mixer, int16_t *out, size_t count) {
    /* Squared, as the ear hears loudness on a curve. */
    int64_t gain = (int64_t)mixer->volume_percent * mixer->volume_percent;
    for (size_t i = 0; i < count; i++) {
        int64_t sum = 0;
        for (Voice *voice = mixer->voices; voice < mixer->voices + SOUND_COUNT; voice++) {
            if (voice->played < voice->count) {
                sum += GINT16_FROM_LE(voice->samples[voice->played]);
                voice->played++;
            }
        }
        sum = sum * gain / 10000;
        out[i] = (int16_t)CLAMP(sum, INT16_MIN, INT16_MAX);
    }
}
