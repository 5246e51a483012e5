/* Both songs keep to the white keys, as the tuned effects do, so that any of them fits.
 *
 * The mix at full volume measures, in LUFS:
 *
 *   the title theme, in menus                                        -21
 *   strings and bass in a race, then drums once running              -27, -26
 *   harp, tune and horn, from 2, 12 and 40 m (on a level, with time) -24, -22, -21
 *   bells in a combo; toms near the tide                             -21; -20
 *   the tide's rumble alone, within 3.6 m, at the effects' volume    up to -24
 *
 * The music peaks at 0.58 of full scale. A limiter bends its sum with the effects above 0.7. */
#include "music/score.h"

#include <string.h>

enum {
    A1 = 33,
    E2 = 40,
    A2 = 45,
    E3 = 52,
    F3 = 53,
    G3 = 55,
    E5 = 76,
    CHORD_SIZE = 3
};

/* Harmonics; hiss; attack, decay and release; drop; vibrato; echo. */
static const Instrument strings = {
    {0.7F, 0.35F, 0.2F, 0.1F, 0.05F}, 0, 0.12F, 4, 0.08F, 0, 0.002F, 0.3F};
static const Instrument bass = {
    {0.7F, 0.45F, 0.25F, 0.12F, 0.06F}, 0, 0.004F, 0.5F, 0.03F, 0, 0, 0};
static const Instrument harp = {{0.8F, 0.25F, 0.15F, 0.05F}, 0, 0.002F, 0.14F, 0.1F, 0, 0, 0.45F};
static const Instrument flute = {{0.9F, 0.15F, 0.1F}, 0.015F, 0.025F, 1.2F, 0.1F, 0, 0.004F, 0.4F};
static const Instrument lead = {
    {0.75F, 0.1F, 0.25F, 0.05F, 0.12F, 0.02F, 0.06F}, 0, 0.006F, 0.6F, 0.05F, 0, 0.004F, 0.35F};
static const Instrument horn = {
    {0.6F, 0.4F, 0.28F, 0.16F, 0.1F, 0.05F}, 0, 0.04F, 1.5F, 0.08F, 0, 0.003F, 0.2F};
static const Instrument bell = {{0.8F, 0.05F, 0.02F, 0.2F}, 0, 0.001F, 0.09F, 0.09F, 0, 0, 0.5F};
static const Instrument kick = {{1, 0.1F}, 0, 0.001F, 0.07F, 0.07F, 2.5F, 0, 0};
static const Instrument tom = {{0.9F, 0.3F, 0.1F}, 0.05F, 0.001F, 0.09F, 0.09F, 0.8F, 0, 0.1F};
static const Instrument snare = {{0.5F, 0.2F}, 0.8F, 0.001F, 0.05F, 0.05F, 0.5F, 0, 0.15F};
static const Instrument hat = {{0}, 1, 0.001F, 0.018F, 0.018F, 0, 0, 0};

static const char title_tune[] = "C5/3 E5/3 G5/2 A5/4 G5/4 | E5/6 D5/2 C5/4 A4/4 | "
                                 "A4/3 C5/3 D5/2 F5/4 E5/4 | D5/12 -/4 | "
                                 "C5/3 E5/3 G5/2 A5/4 G5/4 | B5/6 A5/2 G5/4 E5/4 | "
                                 "F5/3 G5/3 A5/2 C6/4 A5/4 | G5/12 -/4 | "
                                 /* The climb's motif, as a promise. */
                                 "A4/3 C5/3 D5/2 E5/8 | C5/3 F5/3 G5/2 A5/8 | "
                                 "G5/3 E5/3 G5/2 C6/6 B5/2 | B5/4 A5/4 G5/4 D5/4 | "
                                 "F5/6 E5/2 F5/4 A5/4 | G5/6 F5/2 E5/4 D5/4 | "
                                 "C5/16 | -/16 | ";

static const char climb_tune[] =
    /* The motif: four notes that climb, in a rhythm of 3 + 3 + 2. */
    "A4/3 C5/3 D5/2 E5/6 D5/2 | E5/3 G5/3 E5/2 D5/2 C5/2 D5/2 E5/2 | "
    "C5/3 A4/3 C5/2 F5/6 E5/2 | D5/8 -/2 B4/2 G4/4 | "
    "A4/3 C5/3 D5/2 E5/6 G5/2 | A5/3 G5/3 E5/2 G5/4 E5/4 | "
    "F5/3 E5/3 C5/2 A4/4 C5/4 | B4/12 -/4 | "
    /* Again, reaching higher. */
    "A4/3 C5/3 D5/2 E5/6 D5/2 | E5/3 G5/3 A5/2 G5/6 E5/2 | "
    "F5/3 A5/3 C6/2 A5/4 F5/4 | G5/6 F5/2 D5/4 -/4 | "
    "E5/3 A5/3 B5/2 C6/6 B5/2 | C6/3 G5/3 E5/2 G5/8 | "
    "F5/3 E5/3 D5/2 A5/4 F5/4 | E5/10 -/2 E5/2 G5/2 | "
    /* Long notes, in the major. */
    "A5/12 G5/2 F5/2 | G5/8 D5/4 G5/4 | "
    "E5/6 G5/2 C6/6 B5/2 | A5/12 -/4 | "
    "A5/6 C6/2 A5/4 F5/4 | G5/6 B5/2 D6/8 | "
    "B5/6 A5/2 G5/4 E5/4 | A5/12 -/4 | "
    /* The motif in sequence, up to the top note and down to the start. */
    "D5/3 F5/3 G5/2 A5/4 -/4 | C5/3 E5/3 G5/2 A5/4 -/4 | "
    "F5/3 G5/3 A5/2 C6/4 -/4 | E5/3 G5/3 A5/2 G5/4 -/4 | "
    "D5/3 F5/3 G5/2 A5/8 | F5/3 G5/3 A5/2 C6/8 | "
    "D6/6 B5/2 G5/4 D5/4 | B4/4 D5/4 G4/4 -/4 | ";

static const char climb_answer[] =
    /* It moves where the tune holds or rests. */
    "E4/16 | C4/8 E4/8 | "
    "F4/16 | G4/4 A4/4 B4/4 D4/4 | "
    "E4/16 | C4/8 A3/8 | "
    "A3/8 F4/8 | G4/4 E4/4 G4/4 B4/4 | "
    "C5/8 A4/8 | G4/16 | "
    "A4/16 | B4/8 G4/4 B4/4 | "
    "A4/16 | E4/8 G4/4 E4/4 | "
    "D4/8 F4/8 | G4/4 B4/4 G4/4 E4/4 | "
    "F4/3 A4/3 C5/2 A4/8 | B4/8 G4/8 | "
    "G4/8 E4/8 | A3/3 C4/3 D4/2 E4/8 | "
    "F4/8 A4/8 | B4/8 G4/4 B4/4 | "
    "G4/8 B4/8 | A3/3 C4/3 D4/2 E4/8 | "
    "-/8 F4/4 E4/2 D4/2 | -/8 E4/4 D4/2 C4/2 | "
    "-/8 A4/4 G4/2 F4/2 | -/8 E4/4 D4/2 C4/2 | "
    "A4/8 F4/8 | A4/16 | "
    "G4/8 B4/8 | G4/4 F4/4 D4/4 B3/4 | ";

/* clang-format off */
const Song score_songs[SONG_COUNT] = {
    [SONG_TITLE] = { /* C major, 90 to the minute */
        MUSIC_SAMPLE_RATE * 15 / 90,
        "C  Am F  G  C  Em F  G  Am F  C  G  F  G  C  C  ",
        {
            {LAYER_ALWAYS, &flute, 0.15F, PART_TUNE, 0, title_tune},
            {LAYER_ALWAYS, &harp, 0.09F, PART_BROKEN_CHORD, F3, "0-2-3-4-5-4-3-2-"},
            {LAYER_ALWAYS, &bass, 0.12F, PART_BROKEN_CHORD, E2, "0-------2-----0-"},
            {LAYER_ALWAYS, &strings, 0.035F, PART_CLOSE_CHORD, G3, "0--------------."},
            {LAYER_ALWAYS, &strings, 0.035F, PART_CLOSE_CHORD, G3, "1--------------."},
            {LAYER_ALWAYS, &strings, 0.035F, PART_CLOSE_CHORD, G3, "2--------------."},
        }},
    [SONG_CLIMB] = { /* A minor, 126 to the minute */
        MUSIC_SAMPLE_RATE * 15 / 126,
        "Am Am F  G  Am Am F  Em Am C  F  G  Am C  Dm Em "
        "F  G  C  Am F  G  Em Am Dm Am F  C  Dm F  G  G  ",
        {
            {LAYER_ALWAYS, &strings, 0.035F, PART_CLOSE_CHORD, G3, "0--------------."},
            {LAYER_ALWAYS, &strings, 0.035F, PART_CLOSE_CHORD, G3, "1--------------."},
            {LAYER_ALWAYS, &strings, 0.035F, PART_CLOSE_CHORD, G3, "2--------------."},
            {LAYER_ALWAYS, &bass, 0.11F, PART_BROKEN_CHORD, E2, "0-.0-.3.0-.0-.2."},
            {LAYER_RUNNING, &kick, 0.17F, PART_DRUM, A1, "0...0...0...0...0...0...0...0.0."},
            {LAYER_RUNNING, &hat, 0.08F, PART_DRUM, A1, "..0."},
            {LAYER_LOW, &harp, 0.075F, PART_BROKEN_CHORD, E3, "0234234534532342"},
            {LAYER_MIDDLE, &lead, 0.12F, PART_TUNE, 0, climb_tune},
            {LAYER_HIGH, &horn, 0.075F, PART_TUNE, 0, climb_answer},
            {LAYER_HIGH, &snare, 0.1F, PART_DRUM, F3, "....0.......0.......0.......0.00"},
            {LAYER_COMBO, &bell, 0.08F, PART_BROKEN_CHORD, E5, "3.2.13.2.1.32.1."},
            {LAYER_COMBO, &hat, 0.05F, PART_DRUM, A1, "00.0"},
            {LAYER_TIDE, &tom, 0.09F, PART_DRUM, A2, "..00..0...00.000"},
            {LAYER_TIDE, &horn, 0.05F, PART_BROKEN_CHORD, E3, "0.0.2.0."},
        }},
};
/* clang-format on */

static int semitone_of(char letter) {
    static const char scale[] = "C.D.EF.G.A.B";
    return (int)(strchr(scale, letter) - scale);
}

unsigned song_length(const Song *song) {
    return (unsigned)strlen(song->chords) / CHORD_SIZE * SCORE_BAR;
}

static int tune_note_at(const char *text, unsigned time) {
    for (unsigned start = 0; *text && start <= time; text += strspn(text, " |")) {
        if (start == time) {
            return *text == '-' ? NOTE_REST : semitone_of(*text) + 12 * (text[1] - '0' + 1);
        }
        unsigned length = 0;
        for (text = strchr(text, '/') + 1; *text != ' '; text++) {
            length = 10 * length + (unsigned)(*text - '0');
        }
        start += length;
    }
    return NOTE_HOLD;
}

static int in_octave_from(int lowest, int note) {
    return lowest + (note + 120 - lowest) % 12;
}

int song_note_at(const Song *song, const Part *part, unsigned time) {
    if (part->kind == PART_TUNE) {
        return tune_note_at(part->text, time);
    }
    char sign = part->text[time % strlen(part->text)];
    if (sign == '-' || sign == '.') {
        return sign == '-' ? NOTE_HOLD : NOTE_REST;
    }
    if (part->kind == PART_DRUM) {
        return part->lowest;
    }
    const char *chord = song->chords + (size_t)(time / SCORE_BAR) * CHORD_SIZE;
    const int triad[] = {0, chord[1] == 'm' ? 3 : 4, 7};
    int tone = sign - '0';
    int note = in_octave_from(part->lowest, semitone_of(*chord)) + triad[tone % 3] + tone / 3 * 12;
    return part->kind == PART_CLOSE_CHORD ? in_octave_from(part->lowest, note) : note;
}
