#include "base/macros.h"
#include "desktop/sdl/audio.h"

#include "assets/assets.h"
#include "desktop/sdl/mixer.h"
#include "support/check.h"
#include "support/scratch.h"

#include <SDL.h>
#include <glib.h>
#include <stdlib.h>

enum {
    LISTEN_SAMPLES = 2 * ASSETS_SAMPLE_RATE
};

static int16_t *listen(SoundSet sounds, unsigned volume_percent) {
    int16_t *samples = g_new(int16_t, LISTEN_SAMPLES);
    Mixer mixer;
    mixer_init(&mixer);
    mixer.volume_percent = volume_percent;
    mixer_start(&mixer, sounds);
    mixer_fill(&mixer, samples, LISTEN_SAMPLES);
    mixer_clear(&mixer);
    return samples;
}

static int peak_of(SoundSet sounds, unsigned volume_percent) {
    AUTO_FREE int16_t *samples = listen(sounds, volume_percent);
    int peak = 0;
    for (size_t i = 0; i < LISTEN_SAMPLES; i++) {
        peak = MAX(peak, abs(samples[i]));
    }
    assert_int_equal(samples[LISTEN_SAMPLES - 1], 0);
    return peak;
}

static void every_sound_is_heard_with_room_to_spare_and_ends(G_GNUC_UNUSED void **state) {
    assert_int_equal(peak_of(0, 100), 0);
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        assert_in_range(peak_of(sound_bit(sound), 100), INT16_MAX / 16, INT16_MAX * 3 / 4);
    }
}

static void half_the_volume_is_a_quarter_of_the_level(G_GNUC_UNUSED void **state) {
    SoundSet jump = sound_bit(SOUND_JUMP);
    assert_in_range(4 * peak_of(jump, 50) - peak_of(jump, 100) + 4, 0, 8);
    assert_int_equal(peak_of(jump, 0), 0);
}

static void sounds_add_up_and_never_wrap_round(G_GNUC_UNUSED void **state) {
    AUTO_FREE int16_t *all = listen(sound_bit(SOUND_COUNT) - 1, 100);
    AUTO_FREE int *sums = g_new0(int, LISTEN_SAMPLES);
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        AUTO_FREE int16_t *one = listen(sound_bit(sound), 100);
        for (size_t i = 0; i < LISTEN_SAMPLES; i++) {
            sums[i] += one[i];
        }
    }
    for (size_t i = 0; i < LISTEN_SAMPLES; i++) {
        if (abs(sums[i]) < INT16_MAX * 2 / 3) {
            assert_in_range(abs(all[i] - sums[i]), 0, 1);
        } else {
            assert_in_range(sums[i] > 0 ? all[i] : -all[i], INT16_MAX * 2 / 3 - 1, INT16_MAX - 1);
        }
    }
}

static void the_loudest_music_under_every_effect_never_clips(G_GNUC_UNUSED void **state) {
    AUTO_FREE int16_t *samples = g_new(int16_t, LISTEN_SAMPLES);
    Mixer mixer;
    mixer_init(&mixer);
    mixer.mood = (MusicMood){SONG_CLIMB, true, 100, 100, 1, 100, 100};
    for (int i = 0; i < 3; i++) {
        mixer_start(&mixer, sound_bit(SOUND_COUNT) - 1);
        mixer_fill(&mixer, samples, LISTEN_SAMPLES);
        for (size_t at = 0; at < LISTEN_SAMPLES; at++) {
            assert_true(abs(samples[at]) < INT16_MAX * 99 / 100);
        }
    }
    assert_int_not_equal(samples[LISTEN_SAMPLES - 1] | samples[LISTEN_SAMPLES - 2], 0);
    mixer_clear(&mixer);
}

static void with_no_device_the_game_plays_on_muted(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *driver;
        bool muted;
    } cases[] = {{"dummy", false}, {"no such driver", true}, {"disk", true}};
    g_setenv("SDL_DISKAUDIOFILE", "", true); /* so that driver starts, and then fails to open */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        g_setenv("SDL_AUDIODRIVER", cases[i].driver, true);
        Audio *audio = audio_new();
        audio_play(audio, sound_bit(SOUND_COIN), 80);
        assert_int_equal(audio_is_muted(audio), cases[i].muted);
        audio_free(audio);
    }
}

/* SDL's disk driver plays into a file, and reports its device as lost when a write fails. */
static void play_into(const char *path) {
    g_setenv("SDL_AUDIODRIVER", "disk", true);
    g_setenv("SDL_DISKAUDIOFILE", path, true);
}

static void sound_returns_after_the_device_is_lost(G_GNUC_UNUSED void **state) {
    play_into("/dev/full");
    Audio *audio = audio_new();
    while (!audio_is_muted(audio)) {
        SDL_Delay(5);
        SDL_PumpEvents();
    }
    play_into("");
    audio_play(audio, sound_bit(SOUND_COIN), 80);
    assert_true(audio_is_muted(audio));

    play_into("/dev/null");
    for (int i = 0; i < AUDIO_RETRY_SOUNDS; i++) {
        audio_play(audio, sound_bit(SOUND_COIN), 80);
    }
    assert_false(audio_is_muted(audio));
    audio_free(audio);
}

static void keys_still_arrive_while_the_sound_server_stays_away(G_GNUC_UNUSED void **state) {
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_EVENTS), 0); /* as the window does */
    play_into("/dev/null");
    Audio *audio = audio_new();
    g_setenv("SDL_AUDIODRIVER", "no such driver", true);
    SDL_PushEvent(&(SDL_Event){.adevice.type = SDL_AUDIODEVICEREMOVED});
    for (int i = 0; i < 4 * AUDIO_RETRY_SOUNDS; i++) {
        audio_play(audio, sound_bit(SOUND_COIN), 80);
    }
    assert_true(audio_is_muted(audio));
    assert_int_equal(SDL_PushEvent(&(SDL_Event){.key.type = SDL_KEYDOWN}), 1);
    audio_free(audio);
    SDL_Quit();
}

static void a_device_that_is_plugged_in_later_is_used(G_GNUC_UNUSED void **state) {
    char *folder = scratch_new();
    AUTO_FREE char *card = text_format("%s/card", folder);
    AUTO_FREE char *device = text_format("%s/device", card);
    play_into(device);
    Audio *audio = audio_new();
    assert_true(audio_is_muted(audio));
    assert_int_equal(g_mkdir_with_parents(card, 0700), 0);
    SDL_PushEvent(&(SDL_Event){.adevice.type = SDL_AUDIODEVICEADDED});
    audio_play(audio, sound_bit(SOUND_COIN), 80);
    assert_false(audio_is_muted(audio));
    audio_free(audio);
    scratch_free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_heard_with_room_to_spare_and_ends),
        cmocka_unit_test(half_the_volume_is_a_quarter_of_the_level),
        cmocka_unit_test(sounds_add_up_and_never_wrap_round),
        cmocka_unit_test(the_loudest_music_under_every_effect_never_clips),
        cmocka_unit_test(with_no_device_the_game_plays_on_muted),
        cmocka_unit_test(sound_returns_after_the_device_is_lost),
        cmocka_unit_test(keys_still_arrive_while_the_sound_server_stays_away),
        cmocka_unit_test(a_device_that_is_plugged_in_later_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
