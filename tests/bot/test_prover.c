/* A seeded sample of the proof that towers are fair. tools/prove-towers runs the whole of it. */

#include "bot/prover.h"
#include "support/check.h"

#include <glib.h>
#include <string.h>

static Proof prove(const Rules *rules, SimMode mode, uint64_t seed, uint32_t count) {
    return prover_climb(&(SimCourse){.rules = rules, .mode = mode, .seed = seed}, count, UINT64_MAX,
                        NULL);
}

static void the_safe_line_of_classic_holds_for_longer_than_any_run(void **unused G_GNUC_UNUSED) {
    Proof proof = prove(rules_find(1), MODE_CLASSIC, 2027, 30000);
    assert_int_equal(proof.verdict, PROOF_FOUND);
    assert_in_range(proof.height_px, 30000 * 60, 30000 * 90);
}

static void the_safe_line_of_rush_holds_through_every_zone(void **unused G_GNUC_UNUSED) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        assert_int_equal(prove(rules_find(1), MODE_RUSH, seed, 600).verdict, PROOF_FOUND);
    }
}

static void
the_keys_that_it_finds_climb_the_tower_without_a_second_jump(void **unused G_GNUC_UNUSED) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 8);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    Proof proof = prover_climb(&course->sim, 100, UINT64_MAX, recorder);
    assert_int_equal(recorder_state(recorder)->body.floor, 100);
    assert_int_equal(recorder_state(recorder)->body.y, SIM_PX(proof.height_px));

    unsigned presses = 0;
    SimKeys keys = KEYS_NONE;
    for (Inputs rest = recorder_inputs(recorder); inputs_take(&rest, &keys) > 0;) {
        presses += (keys & KEYS_JUMP) != 0;
    }
    assert_int_equal(presses, 100);
}

static void it_names_the_first_gap_that_is_too_high(void **unused G_GNUC_UNUSED) {
    Rules rules = *rules_find(1);
    uint8_t steps[64];
    memset(steps, 30, sizeof steps);
    rules.max_step_px = steps;
    rules.max_gap_px = 97; /* a jump rises 96.667 */
    Proof proof = prove(&rules, MODE_CLASSIC, 1, 1000);
    assert_int_equal(proof.verdict, PROOF_FAILED);

    Tower tower = tower_start(1);
    Platform row[TOWER_ROW_MAX] = {{0}};
    int64_t below = 0;
    while (row->top - below < SIM_PX(97)) {
        below = row->top;
        tower_grow(&tower, &rules, MODE_CLASSIC, row);
    }
    assert_int_equal(proof.to, tower.rows - 1);
}

static void it_says_when_it_runs_out_undecided(void **unused G_GNUC_UNUSED) {
    AUTO(Course) course = course_new_climb(MODE_RUSH, 1);
    assert_int_equal(prover_climb(&course->sim, 1000, 5000, NULL).verdict, PROOF_UNDECIDED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_safe_line_of_classic_holds_for_longer_than_any_run),
        cmocka_unit_test(the_safe_line_of_rush_holds_through_every_zone),
        cmocka_unit_test(the_keys_that_it_finds_climb_the_tower_without_a_second_jump),
        cmocka_unit_test(it_names_the_first_gap_that_is_too_high),
        cmocka_unit_test(it_says_when_it_runs_out_undecided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
