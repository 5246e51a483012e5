#include "desktop/sdl/audio.h"

#include "assets/assets.h"
#include "base/memory.h"
#include "desktop/sdl/mixer.h"

#include <SDL.h>

enum {
    BUFFER_SAMPLES = 512 /* 23 ms */
};

struct Audio {
    SDL_AudioDeviceID device; /* 0 if there is none */
    Mixer mixer;              /* under the device's lock */
    bool has_worked;
    unsigned missed; /* calls that had a sound for it since the device was lost */
    SDL_atomic_t device_added, device_lost;
};

static void fill(void *mixer, Uint8 *stream, int size) {
    mixer_fill(mixer, (int16_t *)stream, (size_t)size / sizeof(int16_t));
}

/* On whichever thread SDL learns of it. */
static int note_device_change(void *data, SDL_Event *event) {
    Audio *audio = data;
    bool added = event->type == SDL_AUDIODEVICEADDED;
    if ((added || event->type == SDL_AUDIODEVICEREMOVED) && !event->adevice.iscapture) {
        SDL_AtomicSet(added ? &audio->device_added : &audio->device_lost, true);
    }
    return 0;
}

static void open_device(Audio *audio) {
    SDL_AudioSpec spec = {.freq = ASSETS_SAMPLE_RATE,
                          .format = AUDIO_S16SYS,
                          .channels = 1,
                          .samples = BUFFER_SAMPLES,
                          .callback = fill,
                          .userdata = &audio->mixer};
    audio->device = SDL_OpenAudioDevice(NULL, false, &spec, NULL, 0);
    audio->has_worked |= audio->device != 0;
    SDL_PauseAudioDevice(audio->device, false);
}

static void start_driver(Audio *audio) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        SDL_AddEventWatch(note_device_change, audio);
        open_device(audio);
    }
}

static void stop_driver(Audio *audio) {
    /* Quitting a driver that did not start would take the window's events down in its place. */
    if (!SDL_WasInit(SDL_INIT_AUDIO)) {
        return;
    }
    SDL_DelEventWatch(note_device_change, audio);
    SDL_CloseAudioDevice(audio->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    audio->device = 0;
}

Audio *audio_new(void) {
    Audio *audio = memory_new(Audio, 1);
    mixer_init(&audio->mixer);
    start_driver(audio);
    return audio;
}

void audio_free(Audio *audio) {
    stop_driver(audio);
    mixer_clear(&audio->mixer);
    free(audio);
}

bool audio_is_muted(Audio *audio) {
    return audio->device == 0 || SDL_AtomicGet(&audio->device_lost);
}

/* A sound server that restarts announces nothing, and only a new start of the driver reaches it.
 * That can be slow, so it is tried seldom, and never on a machine that has had no sound. */
static void find_device(Audio *audio) {
    if (SDL_AtomicSet(&audio->device_lost, false)) {
        audio->missed = 0;
    }
    if (audio->has_worked && audio->missed++ % AUDIO_RETRY_SOUNDS == 0) {
        stop_driver(audio);
        start_driver(audio);
    } else if (SDL_AtomicSet(&audio->device_added, false)) {
        open_device(audio);
    }
}

void audio_play(Audio *audio, SoundSet sounds, unsigned volume_percent) {
    if (sounds != 0 && audio_is_muted(audio)) {
        find_device(audio);
    }
    if (sounds != 0 && audio->device != 0) {
        SDL_LockAudioDevice(audio->device);
        audio->mixer.volume_percent = volume_percent;
        mixer_start(&audio->mixer, sounds);
        SDL_UnlockAudioDevice(audio->device);
    }
}

void audio_set_mood(Audio *audio, MusicMood mood) {
    if (audio->device != 0) {
        SDL_LockAudioDevice(audio->device);
        audio->mixer.mood = mood;
        SDL_UnlockAudioDevice(audio->device);
    }
}
