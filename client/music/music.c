#include "music/music.h"

#include "base/macros.h"
#include "base/memory.h"
#include "music/score.h"

#include <math.h>
#include <string.h>

enum {
    ECHO_SIXTEENTHS = 3,
    MAX_ECHO = MUSIC_SAMPLE_RATE / 2
};

/* Each is the most that a gain changes in a sample. */
#define LAYER_GLIDE (1.0F / MUSIC_SAMPLE_RATE)
#define SONG_GLIDE (1.5F / MUSIC_SAMPLE_RATE)
#define RUMBLE_GLIDE (3.0F / MUSIC_SAMPLE_RATE)

#define ECHO_FEEDBACK 0.35F
#define ECHO_FLOOR 1e-12F /* keeps a dying echo from the subnormal numbers, which are slow */
#define RUMBLE_LEVEL 0.85F
#define LIMIT_KNEE 0.7F
#define LIMIT_CEILING 0.98F

typedef struct {
    const Song *song;
    size_t part_count;
    Voice voices[SCORE_MAX_PARTS];
    float gain;
    unsigned time;       /* the next sixteenth */
    unsigned until_next; /* samples */
    float echo[MAX_ECHO];
    unsigned echo_at;
} SongPlayer;

typedef struct {
    float nearness, gain;
    uint32_t noise;
    float low, lower; /* two stages of a filter */
    float surge_phase;
} Rumble;

struct Music {
    SongPlayer players[SONG_COUNT];
    float layers[LAYER_COUNT];
    Rumble rumble;
};

Music *music_new(void) {
    Music *music = memory_new(Music, 1);
    for (SongId id = 0; id < SONG_COUNT; id++) {
        SongPlayer *player = &music->players[id];
        const Part *parts = score_songs[id].parts;
        player->song = &score_songs[id];
        for (size_t i = 0; i < SCORE_MAX_PARTS && parts[i].text; i++) {
            voice_init(&player->voices[player->part_count++], parts[i].instrument);
        }
    }
    music->layers[LAYER_ALWAYS] = 1;
    return music;
}

static float glide(float *value, float target, float most) {
    *value = fabsf(target - *value) <= most ? target : *value + (target > *value ? most : -most);
    return *value;
}

static float ramp(float value, float from, float to) {
    return CLAMP((value - from) / (to - from), 0, 1);
}

static void choose_layers(const MusicMood *mood, float layers[LAYER_COUNT]) {
    float running = mood->running ? 1 : 0;
    layers[LAYER_ALWAYS] = 1;
    layers[LAYER_RUNNING] = running;
    layers[LAYER_LOW] = running * ramp(mood->height_m, 2, 8);
    layers[LAYER_MIDDLE] = running * ramp(mood->height_m, 12, 20);
    layers[LAYER_HIGH] = running * ramp(mood->height_m, 40, 55);
    layers[LAYER_COMBO] = running * ramp((float)mood->combo, 1, 8);
    layers[LAYER_TIDE] = running * ramp(mood->tide, 0.3F, 0.8F);
}

static void play_sixteenth(SongPlayer *player) {
    const Song *song = player->song;
    for (size_t i = 0; i < player->part_count; i++) {
        int note = song_note_at(song, &song->parts[i], player->time);
        if (note == NOTE_REST) {
            voice_release(&player->voices[i]);
        } else if (note != NOTE_HOLD) {
            voice_start(&player->voices[i], note);
        }
    }
    player->time = (player->time + 1) % song_length(song);
    player->until_next = song->sixteenth;
}

static float song_next(SongPlayer *player, const float layers[LAYER_COUNT]) {
    if (player->until_next == 0) {
        play_sixteenth(player);
    }
    player->until_next--;
    float dry = 0;
    float sent = ECHO_FLOOR;
    for (size_t i = 0; i < player->part_count; i++) {
        const Part *part = &player->song->parts[i];
        if (layers[part->layer] > 0) {
            float sample = voice_next(&player->voices[i]) * part->level * layers[part->layer];
            dry += sample;
            sent += sample * part->instrument->echo;
        }
    }
    float echo = player->echo[player->echo_at];
    player->echo[player->echo_at] = sent + echo * ECHO_FEEDBACK;
    player->echo_at = (player->echo_at + 1) % (ECHO_SIXTEENTHS * player->song->sixteenth);
    return dry + echo;
}

/* A song that has faded out starts from its first bar the next time. */
static void rewind_song(SongPlayer *player) {
    if (player->time != 0) {
        player->time = player->until_next = 0;
        memset(player->echo, 0, sizeof player->echo);
    }
}

/* Nearer water is louder and brighter, so that a phone's speaker has it too, and surges faster. */
static float rumble_next(Rumble *rumble, const MusicMood *mood) {
    float nearness = glide(&rumble->nearness, CLAMP(mood->tide, 0, 1), RUMBLE_GLIDE);
    float gain = glide(&rumble->gain, music_gain(mood->rumble_percent), RUMBLE_GLIDE);
    float cutoff = 0.02F + 0.08F * nearness; /* from 70 to 370 Hz */
    rumble->low += (noise_next(&rumble->noise) - rumble->low) * cutoff;
    rumble->lower += (rumble->low - rumble->lower) * cutoff;
    float surge = sway_next(&rumble->surge_phase, (0.7F + 3.5F * nearness) / MUSIC_SAMPLE_RATE);
    return rumble->lower * (1 + 0.4F * surge) * nearness * gain * RUMBLE_LEVEL;
}

void music_render(Music *music, const MusicMood *mood, float *samples, size_t count) {
    float layers[LAYER_COUNT];
    choose_layers(mood, layers);
    for (size_t i = 0; i < count; i++) {
        for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
            glide(&music->layers[layer], layers[layer], LAYER_GLIDE);
        }
        samples[i] = rumble_next(&music->rumble, mood);
        for (SongId id = 0; id < SONG_COUNT; id++) {
            SongPlayer *player = &music->players[id];
            float wanted = id == mood->song ? music_gain(mood->music_percent) : 0;
            if (glide(&player->gain, wanted, SONG_GLIDE) > 0) {
                samples[i] += player->gain * song_next(player, music->layers);
            } else {
                rewind_song(player);
            }
        }
    }
}

float music_limit(float sample) {
    float over = fabsf(sample) - LIMIT_KNEE;
    float room = LIMIT_CEILING - LIMIT_KNEE;
    return over <= 0 ? sample : copysignf(LIMIT_KNEE + room * over / (room + over), sample);
}
