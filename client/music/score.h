/* The songs, as text. All is in 4/4, and time is counted in sixteenths. */
#pragma once

#include "music/music.h"
#include "music/voice.h"

enum {
    SCORE_BAR = 16,
    SCORE_MAX_PARTS = 16
};

/* What brings a part in. */
typedef enum {
    LAYER_ALWAYS,
    LAYER_RUNNING,
    LAYER_LOW, /* three heights */
    LAYER_MIDDLE,
    LAYER_HIGH,
    LAYER_COMBO,
    LAYER_TIDE,
    LAYER_COUNT
} Layer;

typedef enum {
    /* Notes with their lengths, and rests: "A4/3 C5/1 -/12 | ". As long as the song. */
    PART_TUNE,
    /* The others have a character for each sixteenth, and repeat: '-' holds, '.' rests, and a digit
     * counts up the bar's chord, from 0 for the root to 3 for its octave and on. */
    PART_BROKEN_CHORD, /* the root is in the octave from `lowest` */
    PART_CLOSE_CHORD,  /* each note is, so that a change of chord moves it little */
    PART_DRUM,         /* any digit plays `lowest` */
} PartKind;

typedef struct {
    Layer layer;
    const Instrument *instrument;
    float level;
    PartKind kind;
    int lowest; /* MIDI's number */
    const char *text;
} Part;

typedef struct {
    unsigned sixteenth;          /* in samples */
    const char *chords;          /* three characters a bar: "Am F  " */
    Part parts[SCORE_MAX_PARTS]; /* unused ones are last, and zeroed */
} Song;

extern const Song score_songs[SONG_COUNT];

enum {
    NOTE_REST = 0,
    NOTE_HOLD = -1
};

/* In sixteenths. */
unsigned song_length(const Song *song);
/* What a part does at a sixteenth below that length: one of those two, or a MIDI note to start. */
int song_note_at(const Song *song, const Part *part, unsigned time);
