/* Recording, verifying and playing back. */

#include "base/macros.h"
#include "bot/bot.h"
#include "replay/playback.h"
#include "replay/recorder.h"
#include "sim/random.h"
#include "support/check.h"

#include <glib.h>

static Run *sample_run(void) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 42);
    return bot_play(course, (BotStyle){8, 0, 3000});
}

static void assert_fails(const Run *honest, const RunContent *forged, ErrorCode code,
                         const char *words) {
    AUTO(Run) run = run_new_from_content(honest->course, forged, NULL);
    AUTO(Error) error = NULL;
    assert_false(run_verify(run, &error));
    assert_error(&error, code, words);
}

static void inputs_may_come_in_pieces_of_any_size(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    Inputs all = run->content.inputs;
    for (size_t size = 1; size < 40; size += 6) {
        Verifier verifier;
        verifier_start(&verifier, &run->course->sim, &run->content);
        for (size_t at = 0; at < all.count; at += size) {
            assert_int_equal(
                verifier_feed(&verifier, (Inputs){all.spans + at, MIN(size, all.count - at)}),
                VERIFY_OK);
        }
        assert_int_equal(verifier_finish(&verifier), VERIFY_OK);
    }
}

static void too_few_or_too_many_inputs_are_a_fault(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    Verifier verifier;
    verifier_start(&verifier, &run->course->sim, &run->content);
    verifier_feed(&verifier, (Inputs){run->content.inputs.spans, 9});
    assert_int_equal(verifier_finish(&verifier), VERIFY_DESYNC);

    verifier_start(&verifier, &run->course->sim, &run->content);
    verifier_feed(&verifier, run->content.inputs);
    assert_int_equal(verifier_feed(&verifier, run->content.inputs), VERIFY_DESYNC);
}

static void a_false_claim_is_refused_with_the_true_result(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    RunContent forged = run->content;
    forged.claim.height_px = 99999;
    AUTO_FREE char *words =
        g_strdup_printf("its keys give height %d ", run->content.claim.height_px);
    assert_fails(run, &forged, ERROR_FALSE_CLAIM, words);

    forged = run->content;
    forged.claim.height_tick--;
    assert_fails(run, &forged, ERROR_FALSE_CLAIM, "false claim");
    forged = run->content;
    forged.claim.end = END_GOAL;
    assert_fails(run, &forged, ERROR_FALSE_CLAIM, "end 'goal'");
}

static void a_desync_is_located_between_two_checks(void **unused G_GNUC_UNUSED) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 42);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_NONE, 640, NULL);
    recorder_hold(recorder, KEYS_RIGHT, 5, NULL);
    recorder_hold(recorder, KEYS_NONE, 600, NULL);
    AUTO(Run) run = recorder_run(recorder, NULL);

    AUTO_FREE Span *spans = g_memdup2(run->content.inputs.spans, run->content.inputs.count);
    spans[640 / SPAN_MAX_TICKS] = span_make(KEYS_LEFT, 5);
    RunContent forged = run->content;
    forged.inputs.spans = spans;
    assert_fails(run, &forged, ERROR_DESYNC, "between ticks 512 and 768");
}

static void a_run_has_one_encoding_however_it_was_recorded(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    AUTO(Recorder) recorder = recorder_new(run->course, ORIGIN_BOT);
    SimKeys keys = KEYS_NONE;
    Inputs rest = run->content.inputs;
    for (uint32_t ticks = 0; (ticks = inputs_take(&rest, &keys)) > 0;) {
        const Span halves[] = {span_make(keys, 1)};
        recorder_feed(recorder, (Inputs){halves, 1}, UINT32_MAX);
        recorder_hold(recorder, keys, ticks - 1, NULL);
    }
    AUTO(Run) again = recorder_run(recorder, NULL);
    assert_true(blob_equal(again->bytes, run->bytes));
}

static void content_that_is_not_canonical_is_malformed(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    const Span split[] = {span_make(KEYS_LEFT, 1), span_make(KEYS_LEFT, 1)};
    const struct {
        size_t spans;
        uint32_t ticks;
        bool valid;
    } cases[] = {{1, 1, true}, {2, 2, false}, {1, 2, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RunContent content = {run->content.course, .claim.ticks = cases[i].ticks,
                              .inputs = {split, cases[i].spans}};
        uint8_t bytes[64];
        ByteWriter writer = bytes_writer(bytes, sizeof bytes);
        content_write(&writer, &content);
        assert_int_equal(content_read(&content, bytes, writer.size), cases[i].valid);
    }
}

static void keys_after_the_end_are_not_recorded(void **unused G_GNUC_UNUSED) {
    AUTO(Course) course = course_new_climb(MODE_RUSH, 1);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    uint32_t ticks = recorder_hold(recorder, KEYS_NONE, 10000, NULL);
    assert_int_equal(recorder_hold(recorder, KEYS_JUMP, 5, NULL), 0);
    AUTO(Run) run = recorder_run(recorder, NULL);
    assert_int_equal(run->content.claim.end, END_TIDE);
    assert_int_equal(inputs_ticks(run->content.inputs), ticks);
    assert_true(run_verify(run, NULL));
}

static void any_order_of_seeks_gives_the_states_of_straight_playback(void **unused G_GNUC_UNUSED) {
    AUTO(Run) run = sample_run();
    uint64_t hashes[3001];
    Playback playback;
    playback_start(&playback, &run->course->sim, run->content.inputs);
    do {
        hashes[playback.state.tick] = sim_hash(&playback.state, playback.course);
    } while (playback_step(&playback, NULL));
    assert_int_equal(playback.state.tick, 3000);

    uint64_t random = 1;
    for (int i = 0; i < 300; i++) {
        uint32_t tick = (uint32_t)random_between(&random, 0, 3100);
        playback_seek(&playback, tick);
        assert_int_equal(sim_hash(&playback.state, playback.course), hashes[MIN(tick, 3000)]);
    }
}

static void playback_can_follow_a_recording_as_it_grows(void **unused G_GNUC_UNUSED) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    Playback playback;
    playback_start(&playback, &course->sim, recorder_inputs(recorder));
    for (uint32_t tick = 0; tick < 200; tick++) {
        assert_false(playback_step(&playback, NULL));
        recorder_hold(recorder, tick % 50 < 40 ? KEYS_JUMP : KEYS_LEFT, 1, NULL);
        playback.inputs = recorder_inputs(recorder);
        assert_true(playback_step(&playback, NULL));
        assert_int_equal(sim_hash(&playback.state, &course->sim),
                         sim_hash(recorder_state(recorder), &course->sim));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inputs_may_come_in_pieces_of_any_size),
        cmocka_unit_test(too_few_or_too_many_inputs_are_a_fault),
        cmocka_unit_test(a_false_claim_is_refused_with_the_true_result),
        cmocka_unit_test(a_desync_is_located_between_two_checks),
        cmocka_unit_test(a_run_has_one_encoding_however_it_was_recorded),
        cmocka_unit_test(content_that_is_not_canonical_is_malformed),
        cmocka_unit_test(keys_after_the_end_are_not_recorded),
        cmocka_unit_test(any_order_of_seeks_gives_the_states_of_straight_playback),
        cmocka_unit_test(playback_can_follow_a_recording_as_it_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
