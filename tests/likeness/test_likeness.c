/* Copies are caught however they are dressed up, and honest runs never are. */

#include "base/macros.h"
#include "bot/bot.h"
#include "likeness/likeness.h"
#include "likeness/overlap.h"
#include "sim/random.h"
#include "support/check.h"

#include <glib.h>
#include <string.h>

enum {
    MINUTE = 60 * SIM_TICKS_PER_SECOND,
    SMALL_TABLE = 1 << 16,
    SAMPLES = 16
};

static Trail *trail_for(const Course *course, uint32_t player) {
    uint8_t key[TRAIL_KEY_SIZE] = {0};
    memcpy(key, &player, sizeof player);
    return trail_new(course, key);
}

static Trail *trace(const Run *run, uint32_t player) {
    Trail *trail = trail_for(run->course, player);
    Verifier verifier;
    verifier_start(&verifier, &run->course->sim, &run->content);
    trail_feed_verifier(trail, &verifier, run->content.inputs);
    assert_int_equal(verifier_finish(&verifier), VERIFY_OK);
    return trail;
}

static bool upload(Likeness *likeness, const Run *run, uint32_t player) {
    AUTO(Trail) trail = trace(run, player);
    return likeness_claim(likeness, trail, &(uint32_t){0});
}

/* A climb of which two thirds is still long enough to be protected. */
static Run *sample(unsigned number) {
    AUTO(Course) course = course_new_climb(number % 2 ? MODE_RUSH : MODE_CLASSIC, number);
    for (BotStyle style = {BOT_MAX_SKILL - number / 2 % 8, 0, MINUTE};; style.variant++) {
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

static void hop_first(GByteArray *keys, const Course *course G_GNUC_UNUSED) {
    const SimKeys hop[70] = {KEYS_JUMP};
    g_byte_array_prepend(keys, hop, sizeof hop);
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
        AUTO(Likeness) likeness = likeness_new(SMALL_TABLE);
        AUTO(Run) original = sample(number);
        assert_true(upload(likeness, original, 1));
        for (size_t i = 0; i < COUNT_OF(disguises); i++) {
            g_autoptr(GByteArray) keys = keys_of(original);
            disguises[i](keys, original->course);
            AUTO(Run) copy = play(original->course, keys);
            if (upload(likeness, copy, 2)) {
                fail_msg("disguise %zu of sample %u passed", i, number);
            }
            assert_true(upload(likeness, copy, 1));
        }
    }
}

/* Streams the ticks from where the recorder is up to `end`, as a piece of its own each. */
static bool stream(Likeness *likeness, Trail *trail, Recorder *recorder, const GByteArray *keys,
                   guint end) {
    bool owned = true;
    for (guint tick = recorder_state(recorder)->tick; tick < end && owned; tick++) {
        Span span = span_make(keys->data[tick], 1);
        trail_feed_recorder(trail, recorder, (Inputs){&span, 1}, UINT32_MAX);
        owned = likeness_claim(likeness, trail, &(uint32_t){0});
    }
    return owned;
}

static void a_trail_is_the_same_however_it_is_fed_or_pressed(void **unused G_GNUC_UNUSED) {
    for (unsigned number = 0; number < SAMPLES; number++) {
        AUTO(Likeness) likeness = likeness_new(SMALL_TABLE);
        AUTO(Run) run = sample(number);
        g_autoptr(GByteArray) keys = keys_of(run);
        press_harmlessly(keys, run->course);
        AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_BOT);
        AUTO(Trail) live = trail_for(run->course, 1);
        assert_true(stream(likeness, live, recorder, keys, keys->len));

        AUTO(Trail) whole = trace(run, 1);
        AUTO(Blob) expected = trail_save(whole);
        AUTO(Blob) streamed = trail_save(live);
        assert_true(blob_equal(expected, streamed));
    }
}

static uint32_t first_marked_tick(const Run *run) {
    AUTO(Likeness) likeness = likeness_new(SMALL_TABLE);
    upload(likeness, run, 1);
    AUTO(Trail) trail = trace(run, 2);
    uint32_t tick = 0;
    assert_false(likeness_claim(likeness, trail, &tick));
    return tick;
}

static void a_watcher_who_hands_in_a_live_run_is_the_one_refused(void **unused G_GNUC_UNUSED) {
    AUTO(Likeness) likeness = likeness_new(SMALL_TABLE);
    AUTO(Run) run = sample(1);
    g_autoptr(GByteArray) keys = keys_of(run);
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    AUTO(Trail) live = trail_for(run->course, 1);
    assert_true(stream(likeness, live, recorder, keys, keys->len / 2));
    AUTO(Run) watched = recorder_run(recorder, NULL);
    assert_false(upload(likeness, watched, 2));
    assert_true(stream(likeness, live, recorder, keys, keys->len));
}

static void a_watcher_who_guesses_ahead_takes_nothing_from_the_runner(void **unused G_GNUC_UNUSED) {
    AUTO(Likeness) likeness = likeness_new(SMALL_TABLE);
    AUTO(Run) run = sample(1);
    uint32_t marked = first_marked_tick(run);
    g_autoptr(GByteArray) keys = keys_of(run);
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_PLAYED);
    AUTO(Trail) live = trail_for(run->course, 1);
    assert_true(stream(likeness, live, recorder, keys, marked - 10));

    g_autoptr(GByteArray) guess = g_byte_array_append(g_byte_array_new(), keys->data, marked + 1);
    AUTO(Run) guessed = play(run->course, guess);
    assert_true(upload(likeness, guessed, 2));
    assert_true(stream(likeness, live, recorder, keys, keys->len));
    assert_false(upload(likeness, guessed, 2));
}

static void marks_are_restored_and_forgotten(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample(0);
    AUTO(Trail) trail = trace(run, 1);
    AUTO(Blob) saved = trail_save(trail);
    AUTO(Likeness) likeness = likeness_new(SMALL_TABLE);
    likeness_restore("cut", 3, likeness);
    likeness_restore(saved->data, saved->size, likeness);
    assert_false(upload(likeness, run, 2));
    assert_true(upload(likeness, run, 1));

    uint8_t key[TRAIL_KEY_SIZE] = {0};
    memcpy(key, &(uint32_t){1}, sizeof(uint32_t));
    likeness_forget(likeness, key);
    assert_true(upload(likeness, run, 2));
}

static void a_flood_of_low_climbs_does_not_push_out_a_high_one(void **unused G_GNUC_UNUSED) {
    AUTO(Likeness) likeness = likeness_new(1024);
    AUTO(Run) high = sample(0);
    upload(likeness, high, 1);
    uint64_t random = 1;
    for (int i = 0; i < 10000; i++) {
        const uint64_t low[] = {random_next(&random), random_next(&random)};
        likeness_restore(low, sizeof low, likeness);
    }
    assert_false(upload(likeness, high, 2));
    AUTO(Run) fresh = sample(1);
    assert_true(upload(likeness, fresh, 3));
    assert_false(upload(likeness, fresh, 4));
}

static void a_level_run_is_never_refused(void **unused G_GNUC_UNUSED) {
    AUTO(Likeness) likeness = likeness_new(SMALL_TABLE);
    AUTO(Course) level = course_new_builtin("steps");
    AUTO(Run) run = bot_play(level, (BotStyle){BOT_MAX_SKILL, 0, MINUTE});
    assert_true(upload(likeness, run, 1));
    assert_true(upload(likeness, run, 2));
}

/* Half of them have the top skill. GHOSTCLIMB_COPY_RUNS=10000 is the full test. */
static void independent_runs_on_one_seed_are_never_refused(void **unused G_GNUC_UNUSED) {
    const char *asked = g_getenv("GHOSTCLIMB_COPY_RUNS");
    uint32_t count = asked ? (uint32_t)g_ascii_strtoull(asked, NULL, 10) : 100;
    for (SimMode mode = MODE_CLASSIC; mode <= MODE_RUSH; mode++) {
        AUTO(Likeness) likeness = likeness_new(0);
        AUTO(Course) course = course_new_climb(mode, 2027);
        for (uint32_t i = 0; i < count; i++) {
            unsigned skill = i % 2 ? BOT_MAX_SKILL : BOT_MIN_SKILL + i / 2 % BOT_MAX_SKILL;
            AUTO(Run) run = bot_play(course, (BotStyle){skill, i, asked ? 5 * MINUTE : MINUTE});
            assert_true(upload(likeness, run, i));
        }
    }
}

static void overlap_tells_a_copy_from_a_rival(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample(0);
    AUTO(Run) rival = bot_play(run->course, (BotStyle){BOT_MAX_SKILL, 99, MINUTE});
    g_autoptr(GByteArray) keys = keys_of(run);
    idle_first(keys, run->course);
    AUTO(Run) late = play(run->course, keys);
    cut_short(keys, run->course);
    AUTO(Run) part = play(run->course, keys);

    AUTO(Overlap) overlap = overlap_new(run);
    assert_int_equal((int)(100 * overlap_with(overlap, late)), 100);
    assert_in_range((int)(100 * overlap_with(overlap, part)), 60, 72);
    assert_in_range((int)(100 * overlap_with(overlap, rival)), 0, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_is_caught_in_any_disguise_but_never_ones_own),
        cmocka_unit_test(a_trail_is_the_same_however_it_is_fed_or_pressed),
        cmocka_unit_test(a_watcher_who_hands_in_a_live_run_is_the_one_refused),
        cmocka_unit_test(a_watcher_who_guesses_ahead_takes_nothing_from_the_runner),
        cmocka_unit_test(marks_are_restored_and_forgotten),
        cmocka_unit_test(a_flood_of_low_climbs_does_not_push_out_a_high_one),
        cmocka_unit_test(a_level_run_is_never_refused),
        cmocka_unit_test(independent_runs_on_one_seed_are_never_refused),
        cmocka_unit_test(overlap_tells_a_copy_from_a_rival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
