/* Copies are caught however they are dressed up. */

#include "acrobat_level.h"
#include "base/array.h"
#include "base/macros.h"
#include "bot/bot.h"
#include "levels/builtin.h"
#include "likeness/path_overlap.h"
#include "players.h"
#include "sim/random.h"
#include "support/check.h"

#include <glib.h>
#include <string.h>

enum {
    MINUTE = 60 * SIM_TICKS_PER_SECOND,
    SMALL_TABLE = 1 << 16,
    ASCENT_SAMPLES = 8,
    SAMPLES = 16 + ASCENT_SAMPLES
};

/* A climb of which two thirds is still long enough to be protected. */
static Run *sample(unsigned number) {
    bool is_ascent = number >= SAMPLES - ASCENT_SAMPLES;
    SimMode mode = is_ascent ? MODE_ASCENT : number % 2 ? MODE_RUSH : MODE_CLASSIC;
    AUTO(Course) course = course_new_climb(mode, number);
    for (BotStyle style = {BOT_MAX_SKILL - (is_ascent ? number : number / 2) % 8, 0, MINUTE};;
         style.variant++) {
        AUTO(Run) run = bot_play(course, style);
        if (run->content.claim.ticks == MINUTE) {
            return TAKE(run);
        }
    }
}

/* The keys of each tick. */
static GByteArray *keys_of(const Run *run) {
    GByteArray *keys = g_byte_array_new();
    for (size_t i = 0; i < run->content.inputs.count; i++) {
        SimKeys held = span_keys(run->content.inputs.spans[i]);
        for (uint32_t tick = 0; tick < span_ticks(run->content.inputs.spans[i]); tick++) {
            g_byte_array_append(keys, &held, 1);
        }
    }
    return keys;
}

static Run *play(Course *course, const GByteArray *keys) {
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    for (guint i = 0; i < keys->len; i++) {
        recorder_hold(recorder, keys->data[i], 1, NULL);
    }
    return recorder_run(recorder, NULL);
}

typedef void Disguise(GByteArray *keys, const Course *course);

static void leave_unchanged(GByteArray *keys G_GNUC_UNUSED, const Course *course G_GNUC_UNUSED) {
}

static void idle_first(GByteArray *keys, const Course *course G_GNUC_UNUSED) {
    const SimKeys idle[37] = {KEYS_NONE};
    g_byte_array_prepend(keys, idle, sizeof idle);
}

/* On `ascent` it waits until the moving ledges are where they were. */
static void hop_first(GByteArray *keys, const Course *course) {
    const SimKeys hop[2 * BOX_SWING_TICKS] = {KEYS_JUMP};
    g_byte_array_prepend(keys, hop, course->sim.mode == MODE_ASCENT ? sizeof hop : 70);
}

/* Whether two sets of keys take the body the same way for a while from `state`. */
static bool move_alike(SimState state, const Course *course, const SimKeys *a, const SimKeys *b,
                       guint ticks) {
    SimState other = state;
    bool alike = true;
    for (guint i = 0; i < ticks && alike; i++) {
        sim_advance(&state, &course->sim, a[i], 1, NULL);
        sim_advance(&other, &course->sim, b[i], 1, NULL);
        alike = state.body.x == other.body.x && state.body.y == other.body.y;
    }
    return alike && sim_hash(&state, &course->sim) == sim_hash(&other, &course->sim);
}

/* Tries a random change of keys on every tick, and keeps each that leaves the path as it was. */
static void press_harmlessly(GByteArray *keys, const Course *course) {
    enum {
        AHEAD = 12
    };
    uint64_t random = 1;
    SimState state;
    sim_start(&state, &course->sim);
    guint changes = 0;
    for (SimKeys *at = keys->data; at + AHEAD < keys->data + keys->len; at++) {
        SimKeys changed[AHEAD];
        memcpy(changed, at, AHEAD);
        changed[0] ^= (SimKeys)(1 << random_between(&random, 0, 2));
        if (move_alike(state, course, at, changed, AHEAD)) {
            *at = changed[0];
            changes++;
        }
        sim_advance(&state, &course->sim, *at, 1, NULL);
    }
    assert_true(changes > keys->len / 20);
}

static void cut_short(GByteArray *keys, const Course *course G_GNUC_UNUSED) {
    g_byte_array_set_size(keys, keys->len * 2 / 3);
}

static void end_anew(GByteArray *keys, const Course *course G_GNUC_UNUSED) {
    for (guint i = keys->len * 2 / 3; i < keys->len; i++) {
        keys->data[i] = i / 20 % 2 ? KEYS_LEFT : KEYS_RIGHT | KEYS_JUMP;
    }
}

static void a_copy_is_caught_in_any_disguise_but_never_ones_own(void **unused G_GNUC_UNUSED) {
    Disguise *const disguises[] = {leave_unchanged,  idle_first, hop_first,
                                   press_harmlessly, cut_short,  end_anew};
    for (unsigned number = 0; number < SAMPLES; number++) {
        AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
        AUTO(Run) original = sample(number);
        assert_true(upload(index, original, 1));
        for (size_t i = 0; i < COUNT_OF(disguises); i++) {
            g_autoptr(GByteArray) keys = keys_of(original);
            disguises[i](keys, original->course);
            AUTO(Run) copy = play(original->course, keys);
            if (upload(index, copy, 2)) {
                fail_msg("disguise %zu of sample %u passed", i, number);
            }
            assert_true(upload(index, copy, 1));
        }
    }
}

/* Streams the ticks from where the recorder is up to `end`, as a piece of its own each. */
static bool stream(CopyIndex *index, RunFingerprint *fingerprint, Recorder *recorder,
                   const GByteArray *keys, guint end) {
    bool owned = true;
    for (guint tick = recorder_state(recorder)->tick; tick < end && owned; tick++) {
        Span span = span_make(keys->data[tick], 1);
        run_fingerprint_feed(fingerprint, NULL, recorder, (Inputs){&span, 1});
        owned = copy_index_claim(index, fingerprint, 1, &(uint32_t){0});
    }
    return owned;
}

static size_t count_shared(const RunFingerprint *a, const RunFingerprint *b) {
    size_t shared = 0;
    for (size_t i = 0; i < arrlenu(a->stretches); i++) {
        for (size_t j = 0; j < arrlenu(b->stretches); j++) {
            shared += a->stretches[i].hash == b->stretches[j].hash;
        }
    }
    return shared;
}

static void a_fingerprint_is_the_same_however_it_is_fed(void **unused G_GNUC_UNUSED) {
    for (unsigned number = 0; number < SAMPLES; number++) {
        AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
        AUTO(Run) run = sample(number);
        g_autoptr(GByteArray) keys = keys_of(run);
        AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_BOT);
        AUTO(RunFingerprint) live = run_fingerprint_new(run->course, key_of(1).bytes);
        assert_true(stream(index, live, recorder, keys, keys->len));

        AUTO(RunFingerprint) whole = run_fingerprint_of(run, key_of(1).bytes);
        AUTO(Blob) expected = run_fingerprint_save(whole);
        AUTO(Blob) streamed = run_fingerprint_save(live);
        assert_true(blob_equal(expected, streamed));

        /* Harmless presses change only the stretch of the first keys. */
        press_harmlessly(keys, run->course);
        AUTO(Run) pressed = play(run->course, keys);
        AUTO(RunFingerprint) other = run_fingerprint_of(pressed, key_of(1).bytes);
        assert_int_equal(arrlenu(other->stretches), arrlenu(whole->stretches));
        assert_true(count_shared(whole, other) + 1 >= arrlenu(whole->stretches));
    }
}

static void a_watcher_who_hands_in_a_live_run_is_the_one_refused(void **unused G_GNUC_UNUSED) {
    AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
    AUTO(Run) run = sample(1);
    g_autoptr(GByteArray) keys = keys_of(run);
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    AUTO(RunFingerprint) live = run_fingerprint_new(run->course, key_of(1).bytes);
    assert_true(stream(index, live, recorder, keys, keys->len / 2));
    AUTO(Run) watched = recorder_run(recorder, NULL);
    assert_false(upload(index, watched, 2));
    assert_true(stream(index, live, recorder, keys, keys->len));
}

static void assert_guesses_take_nothing(bool is_elsewhere) {
    AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
    AUTO(Run) run = sample(1);
    AUTO(RunFingerprint) whole = run_fingerprint_of(run, key_of(1).bytes);
    g_autoptr(GByteArray) keys = keys_of(run);
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    AUTO(RunFingerprint) live = run_fingerprint_new(run->course, key_of(1).bytes);
    /* The first is of the keys, and the second of the path. */
    for (size_t i = 0; i < 2; i++) {
        const Stretch *stretch = &whole->stretches[i];
        assert_true(stream(index, live, recorder, keys, stretch->tick - 10));
        AUTO(RunFingerprint) guessed = run_fingerprint_new(run->course, key_of(2).bytes);
        arrput(guessed->stretches, ((Stretch){stretch->hash, stretch->tick, 0}));
        if (is_elsewhere) {
            AUTO(Blob) saved = run_fingerprint_save(guessed);
            copy_index_restore(index, saved->data, saved->size);
        } else {
            assert_true(copy_index_claim(index, guessed, 2, &(uint32_t){0}));
        }
    }
    assert_true(stream(index, live, recorder, keys, keys->len));
    g_byte_array_set_size(keys, whole->stretches[0].tick + 1);
    AUTO(Run) beginning = play(run->course, keys);
    assert_false(upload(index, beginning, 2));
}

static void a_watcher_who_guesses_ahead_takes_nothing_from_the_runner(void **unused G_GNUC_UNUSED) {
    assert_guesses_take_nothing(false);
}

static void nor_does_one_who_hands_the_guess_in_on_another_server(void **unused G_GNUC_UNUSED) {
    assert_guesses_take_nothing(true);
}

static void stretches_are_restored_and_forgotten(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample(0);
    AUTO(RunFingerprint) fingerprint = run_fingerprint_of(run, key_of(1).bytes);
    AUTO(Blob) saved = run_fingerprint_save(fingerprint);
    AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
    copy_index_restore(index, "cut", 3);
    copy_index_restore(index, saved->data, saved->size);
    assert_false(upload(index, run, 2));
    assert_true(upload(index, run, 1));

    copy_index_forget(index, key_of(1).bytes);
    assert_true(upload(index, run, 2));
}

static void a_flood_of_low_climbs_does_not_push_out_a_high_one(void **unused G_GNUC_UNUSED) {
    AUTO(CopyIndex) index = copy_index_new(1024);
    AUTO(Run) high = sample(0);
    upload(index, high, 1);
    uint64_t random = 1;
    for (int i = 0; i < 10000; i++) {
        const uint64_t low[] = {random_next(&random), random_next(&random)};
        copy_index_restore(index, low, sizeof low);
    }
    assert_false(upload(index, high, 2));
    AUTO(Run) fresh = sample(1);
    assert_true(upload(index, fresh, 3));
    assert_false(upload(index, fresh, 4));
}

/* Even on the shortest level, where there are only six jumps to go by. */
static void a_level_ghost_is_caught_unchanged_or_after_a_wait(void **unused G_GNUC_UNUSED) {
    for (size_t i = 0; level_builtin_at(i); i++) {
        AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
        AUTO(Course) level = course_new_builtin(level_builtin_at(i)->name);
        Run *medals[MEDAL_COUNT];
        bot_play_medals(level, medals);
        for (Medal medal = 0; medal < MEDAL_COUNT; medal++) {
            AUTO(Run) run = medals[medal];
            g_autoptr(GByteArray) keys = keys_of(run);
            idle_first(keys, level);
            AUTO(Run) late = play(level, keys);
            assert_true(upload(index, run, 1));
            assert_false(upload(index, run, 2));
            assert_false(upload(index, late, 2));
            assert_true(upload(index, late, 1));
        }
    }
}

static void a_level_ghost_with_jumps_enough_is_caught_by_its_path(void **unused G_GNUC_UNUSED) {
    Course *levels[] = {course_new_builtin("orchard"), acrobat_level_new()};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
        AUTO(Course) level = levels[i];
        AUTO(Run) run = bot_play(level, (BotStyle){BOT_MAX_SKILL, 0, MINUTE});
        g_autoptr(GByteArray) keys = keys_of(run);
        press_harmlessly(keys, level);
        AUTO(Run) copy = play(level, keys);
        assert_true(upload(index, run, 1));
        assert_false(upload(index, copy, 2));
    }
}

static void a_thiefs_stretches_pass_only_to_earlier_players(void **unused G_GNUC_UNUSED) {
    AUTO(CopyIndex) index = copy_index_new(SMALL_TABLE);
    AUTO(Run) run = sample(0);
    assert_true(upload(index, run, 3));
    copy_index_forfeit(index, key_of(3).bytes, 4);
    assert_false(upload(index, run, 5));
    assert_false(upload(index, run, 0));
    assert_true(upload(index, run, 4));
    assert_false(upload(index, run, 2));
}

static void overlap_tells_a_copy_from_a_rival(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample(0);
    AUTO(Run) rival = bot_play(run->course, (BotStyle){BOT_MAX_SKILL, 99, MINUTE});
    g_autoptr(GByteArray) keys = keys_of(run);
    idle_first(keys, run->course);
    AUTO(Run) late = play(run->course, keys);
    cut_short(keys, run->course);
    AUTO(Run) part = play(run->course, keys);

    AUTO(PathOverlap) overlap = path_overlap_new(run);
    assert_int_equal((int)(100 * path_overlap_with(overlap, late)), 100);
    assert_in_range((int)(100 * path_overlap_with(overlap, part)), 60, 72);
    assert_in_range((int)(100 * path_overlap_with(overlap, rival)), 0, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_is_caught_in_any_disguise_but_never_ones_own),
        cmocka_unit_test(a_fingerprint_is_the_same_however_it_is_fed),
        cmocka_unit_test(a_watcher_who_hands_in_a_live_run_is_the_one_refused),
        cmocka_unit_test(a_watcher_who_guesses_ahead_takes_nothing_from_the_runner),
        cmocka_unit_test(nor_does_one_who_hands_the_guess_in_on_another_server),
        cmocka_unit_test(stretches_are_restored_and_forgotten),
        cmocka_unit_test(a_flood_of_low_climbs_does_not_push_out_a_high_one),
        cmocka_unit_test(a_level_ghost_is_caught_unchanged_or_after_a_wait),
        cmocka_unit_test(a_level_ghost_with_jumps_enough_is_caught_by_its_path),
        cmocka_unit_test(a_thiefs_stretches_pass_only_to_earlier_players),
        cmocka_unit_test(overlap_tells_a_copy_from_a_rival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
