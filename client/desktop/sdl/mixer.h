/* Adds up the sounds that are playing, and the music. It has no lock: see audio.h. */
#pragma once

#include "music/music.h"
#include "view/sound.h"

typedef struct {
    int16_t *samples;
    size_t count, played;
} Effect;

typedef struct {
    Effect effects[SOUND_COUNT];
    unsigned volume_percent;
    Music *music;
    MusicMood mood;
} Mixer;

void mixer_init(Mixer *mixer);
void mixer_clear(Mixer *mixer);

void mixer_start(Mixer *mixer, SoundSet sounds);

/* Writes the next samples: one channel at ASSETS_SAMPLE_RATE. */
void mixer_fill(Mixer *mixer, int16_t *out, size_t count);
