/* GHOSTCLIMB_PICTURES=FOLDER keeps what is played there, as 32-bit floats at 22,050 Hz. */
#include "base/macros.h"
#include "base/memory.h"
#include "music/score.h"
#include "support/check.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum {
    SECOND = MUSIC_SAMPLE_RATE
};

static const MusicMood fullest = {SONG_CLIMB, true, 100, 100, 1, 100, 100};

static float *play(MusicMood mood, size_t count, const char *name) {
    AUTO_FREE Music *music = music_new();
    float *samples = memory_new(float, count);
    music_render(music, &mood, samples, count);
    const char *folder = g_getenv("GHOSTCLIMB_PICTURES");
    if (folder && name) {
        g_autofree char *path = g_strdup_printf("%s/%s.f32", folder, name);
        assert_true(
            g_file_set_contents(path, (char *)samples, (gssize)(count * sizeof(float)), NULL));
    }
    return samples;
}

static float peak_of(const float *samples, size_t count) {
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}

/* A click is a sudden bend in the wave. */
static float sharpest_bend(const float *samples, size_t count) {
    float bend = 0;
    for (size_t i = 2; i < count; i++) {
        bend = fmaxf(bend, fabsf(samples[i] - 2 * samples[i - 1] + samples[i - 2]));
    }
    return bend;
}

/* Once the gains have arrived. */
static double power_of(MusicMood mood, const char *name) {
    const size_t count = (size_t)8 * SECOND;
    AUTO_FREE float *samples = play(mood, count, name);
    double sum = 0;
    for (size_t i = SECOND; i < count; i++) {
        sum += (double)samples[i] * (double)samples[i];
    }
    return sum / (double)(count - SECOND);
}

static void every_bar_is_full_and_every_note_is_a_white_key(G_GNUC_UNUSED void **state) {
    for (const Song *song = score_songs; song < score_songs + SONG_COUNT; song++) {
        for (const Part *part = song->parts; part->text; part++) {
            unsigned time = 0;
            for (const char *at = part->text; part->kind == PART_TUNE && *at; at++) {
                time += *at == '/' ? (unsigned)strtoul(at + 1, NULL, 10) : 0;
                assert_true(*at != '|' || time % SCORE_BAR == 0);
            }
            assert_int_equal(song_length(song) % (time ? time : strlen(part->text)), 0);
            for (time = 0; time < song_length(song); time++) {
                int note = song_note_at(song, part, time);
                assert_true(note <= NOTE_REST || "C.D.EF.G.A.B"[note % 12] != '.');
            }
        }
    }
}

static void
each_song_leaves_room_for_effects_and_loops_without_a_click(G_GNUC_UNUSED void **state) {
    for (SongId id = 0; id < SONG_COUNT; id++) {
        MusicMood mood = fullest;
        mood.song = id;
        mood.rumble_percent = 0;
        size_t loop = (size_t)song_length(&score_songs[id]) * score_songs[id].sixteenth;
        AUTO_FREE float *samples = play(mood, loop + SECOND, id == SONG_TITLE ? "title" : "climb");
        assert_true(peak_of(samples, loop) > 0.25F && peak_of(samples, loop) < 0.7F);
        assert_true(sharpest_bend(samples + loop - 100, 200) < sharpest_bend(samples, loop - 100));
    }
}

static void height_combo_and_tide_each_add_to_the_music(G_GNUC_UNUSED void **state) {
    const MusicMood moods[] = {
        {SONG_CLIMB, false, 0, 0, 0, 100, 0}, {SONG_CLIMB, true, 0, 0, 0, 100, 0},
        {SONG_CLIMB, true, 10, 0, 0, 100, 0}, {SONG_CLIMB, true, 30, 0, 0, 100, 0},
        {SONG_CLIMB, true, 60, 0, 0, 100, 0}, {SONG_CLIMB, true, 60, 8, 0, 100, 0},
        {SONG_CLIMB, true, 60, 8, 1, 100, 0},
    };
    double before = 0;
    for (size_t i = 0; i < COUNT_OF(moods); i++) {
        g_autofree char *name = g_strdup_printf("layers-%zu", i);
        double power = power_of(moods[i], name);
        assert_true(power > before * 1.01);
        before = power;
    }
}

static void the_rumble_grows_as_the_tide_nears_even_with_the_music_off(G_GNUC_UNUSED void **state) {
    double before = power_of((MusicMood){SONG_CLIMB, .rumble_percent = 100}, NULL);
    assert_true(before == 0);
    for (int quarters = 1; quarters <= 4; quarters++) {
        g_autofree char *name = g_strdup_printf("rumble-%d", quarters);
        double power = power_of(
            (MusicMood){SONG_CLIMB, .tide = (float)quarters / 4, .rumble_percent = 100}, name);
        assert_true(power > before * 1.5);
        before = power;
    }
    assert_true(power_of((MusicMood){SONG_CLIMB, true, 100, 100, 1, 0, 0}, NULL) == 0);
}

static void a_change_of_song_or_volume_makes_no_click(G_GNUC_UNUSED void **state) {
    const MusicMood moods[] = {{SONG_TITLE, .music_percent = 100},
                               {SONG_CLIMB, .music_percent = 100},
                               {SONG_CLIMB, .music_percent = 0},
                               {SONG_TITLE, .music_percent = 100}};
    const size_t each = SECOND + 1234;
    AUTO_FREE Music *music = music_new();
    AUTO_FREE float *samples = memory_new(float, COUNT_OF(moods) * each);
    for (size_t i = 0; i < COUNT_OF(moods); i++) {
        music_render(music, &moods[i], samples + i * each, each);
    }
    assert_true(sharpest_bend(samples, COUNT_OF(moods) * each) < 0.04F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bar_is_full_and_every_note_is_a_white_key),
        cmocka_unit_test(each_song_leaves_room_for_effects_and_loops_without_a_click),
        cmocka_unit_test(height_combo_and_tide_each_add_to_the_music),
        cmocka_unit_test(the_rumble_grows_as_the_tide_nears_even_with_the_music_off),
        cmocka_unit_test(a_change_of_song_or_volume_makes_no_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
