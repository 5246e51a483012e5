/* Plays the game's sounds. With no audio device it takes the same calls, and is silent. The calls
 * come from one thread; SDL's audio thread does the mixing. */
#pragma once

#include "view/sound.h"

typedef struct Audio Audio;

Audio *audio_new(void);
void audio_free(Audio *audio);

bool audio_is_muted(const Audio *audio);

/* A sound that is still playing starts again. */
void audio_play(Audio *audio, SoundSet sounds, unsigned volume_percent);
