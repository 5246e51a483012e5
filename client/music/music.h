/* The game's music and the tide's rumble, synthesised as they play. Nothing is recorded, so a song
 * has no seam: its notes go round, and their sound carries on. One thread at a time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MUSIC_SAMPLE_RATE = 22050
};

typedef enum {
    SONG_TITLE,
    SONG_CLIMB,
    SONG_COUNT
} SongId;

/* What is going on. The music glides to each change. Zeroed, it is silent. */
typedef struct {
    SongId song;
    bool running;
    float height_m;
    unsigned combo;
    float tide; /* from 0, far or absent, to 1 at the runner's feet */
    unsigned music_percent;
    unsigned rumble_percent; /* it is a warning, so it goes by the effects' volume */
} MusicMood;

typedef struct Music Music;

/* Free it with free(). */
Music *music_new(void);
/* Writes the next samples of one channel, from -1 to 1. */
void music_render(Music *music, const MusicMood *mood, float *samples, size_t count);

/* Squared, as the ear hears loudness on a curve. */
static inline float music_gain(unsigned percent) {
    return (float)(percent * percent) / 10000;
}

/* For the sum of all that sounds. It leaves ordinary levels alone, and bends the rest so that they
 * never reach full scale. */
float music_limit(float sample);
