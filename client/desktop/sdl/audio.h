/* Plays the game's sounds and music. With no audio device it takes the same calls, and is silent.
 * The calls come from one thread; SDL's audio thread does the mixing. */
#pragma once

#include "music/music.h"
#include "view/sound.h"

enum {
    AUDIO_RETRY_SOUNDS = 16
};

typedef struct Audio Audio;

Audio *audio_new(void);
void audio_free(Audio *audio);

bool audio_is_muted(Audio *audio);

/* A sound that is still playing starts again. While muted it looks for a device: when one has been
 * plugged in or lost, and after a loss once in AUDIO_RETRY_SOUNDS calls that have a sound. */
void audio_play(Audio *audio, SoundSet sounds, unsigned volume_percent);
void audio_set_mood(Audio *audio, MusicMood mood);
