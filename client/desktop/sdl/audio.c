#include "desktop/sdl/audio.h"

#include "assets/assets.h"
#include "desktop/sdl/mixer.h"

#include <SDL.h>
#include <glib.h>

enum {
    BUFFER_SAMPLES = 512 /* 23 ms */
};

struct Audio {
    SDL_AudioDeviceID device; /* 0 if there is none */
    Mixer mixer;              /* under the device's lock */
};

static void fill(void *mixer, Uint8 *stream, int size) {
    mixer_fill(mixer, (int16_t *)stream, (size_t)size / sizeof(int16_t));
}

Audio *audio_new(void) {
    Audio *audio = g_new0(Audio, 1);
    mixer_init(&audio->mixer);
    SDL_AudioSpec spec = {.freq = ASSETS_SAMPLE_RATE,
                          .format = AUDIO_S16SYS,
                          .channels = 1,
                          .samples = BUFFER_SAMPLES,
                          .callback = fill,
                          .userdata = &audio->mixer};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        audio->device = SDL_OpenAudioDevice(NULL, false, &spec, NULL, 0);
        SDL_PauseAudioDevice(audio->device, false);
    }
    return audio;
}

void audio_free(Audio *audio) {
    SDL_CloseAudioDevice(audio->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    mixer_clear(&audio->mixer);
    g_free(audio);
}

bool audio_is_muted(const Audio *audio) {
    return audio->device == 0;
}

void audio_play(Audio *audio, SoundSet sounds, unsigned volume_percent) {
    if (sounds != 0 && !audio_is_muted(audio)) {
        SDL_LockAudioDevice(audio->device);
        audio->mixer.volume_percent = volume_percent;
        mixer_start(&audio->mixer, sounds);
        SDL_UnlockAudioDevice(audio->device);
    }
}
