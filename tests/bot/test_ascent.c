/* Quick, seeded forms of what bench_ascent and tools/prove-towers measure of ascent's design. */

#include "base/macros.h"
#include "bot/ascent_measures.h"
#include "bot/ascent_prover.h"
#include "bot/ascent_survey.h"
#include "bot/bot.h"
#include "route/best_line.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 5
};

static SimCourse tower(uint64_t seed) {
    return (SimCourse){.rules = rules_of_mode(MODE_ASCENT), .mode = MODE_ASCENT, .seed = seed};
}

static int compare_numbers(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

static int32_t median(int32_t numbers[SEEDS]) {
    qsort(numbers, SEEDS, sizeof *numbers, compare_numbers);
    return numbers[SEEDS / 2];
}

static RunResult median_run(unsigned skill) {
    int32_t ticks[SEEDS];
    int32_t heights[SEEDS];
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        AUTO(Course) course = course_new_climb(MODE_ASCENT, seed);
        AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, SIM_MAX_TICKS});
        assert_true(run_verify(run, NULL));
        ticks[seed] = (int32_t)run->content.claim.ticks;
        heights[seed] = run->content.claim.height_px;
    }
    return (RunResult){.ticks = (uint32_t)median(ticks), .height_px = median(heights)};
}

static void a_beginner_lasts_30_to_60_seconds_and_an_expert_2_to_3_minutes(void **state) {
    (void)state;
    RunResult beginner = median_run(1);
    RunResult expert = median_run(10);
    assert_in_range(beginner.ticks, 30 * 60, 60 * 60);
    assert_in_range(expert.ticks, 120 * 60, 180 * 60);
    assert_in_range(median_run(5).height_px, beginner.height_px * 2, expert.height_px / 2);
    assert_true(expert.height_px * 60 >= 290 * (int32_t)expert.ticks);
}

static void the_diamond_medal_far_outruns_an_expert_yet_drowns_within_5_minutes(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_ASCENT, 3);
    AUTO(Run) run = bot_climb_for_medal(course, MEDAL_DIAMOND);
    const RunResult *result = &run->content.claim;
    assert_true(run_verify(run, NULL));
    assert_int_equal(result->end, END_TIDE);
    assert_in_range(result->ticks, 180 * 60, 300 * 60);
    assert_true(result->height_px * 60 >= 475 * (int32_t)result->ticks);
    Inputs inputs = run->content.inputs;
    SimKeys keys = KEYS_NONE;
    for (uint32_t ticks, tick = 0; (ticks = inputs_take(&inputs, &keys)) > 0; tick += ticks) {
        assert_int_equal(tick % 6, 0);
    }
}

static void no_blind_rhythm_climbs_as_high_as_a_beginner(void **state) {
    (void)state;
    int32_t heights[SEEDS];
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        SimCourse course = tower(seed);
        heights[seed] = ascent_blind_height_px(&course);
    }
    assert_in_range(median(heights), 1, median_run(1).height_px - 1);
}

static uint32_t ticks_to_150_m(uint32_t allowed) {
    SimCourse course = tower(1);
    LineResult line = best_line_search(&course, (LineSearch){allowed, 150, 15000, 15000}, NULL);
    assert_true(line.height_px >= 15000);
    return line.ticks;
}

/* This search is narrower than the benchmark's, which costs the best line most. */
static void momentum_and_kicks_each_pay_and_the_best_line_far_outruns_the_safe_one(void **state) {
    (void)state;
    uint32_t best = ticks_to_150_m(LINE_ANYTHING);
    assert_true(ticks_to_150_m(LINE_SAFE) * 10 >= best * 23);
    assert_true(ticks_to_150_m(LINE_ANYTHING & ~LINE_MOMENTUM) * 85 >= best * 100);
    assert_true(ticks_to_150_m(LINE_ANYTHING & ~LINE_KICKS) * 90 >= best * 100);
}

static void every_piece_holds_with_a_sample_of_its_joins_and_of_whole_towers(void **state) {
    (void)state;
    AscentSurvey survey = ascent_survey(rules_of_mode(MODE_ASCENT), 200);
    AUTO_CLEAR(TextList) faults = survey.faults;
    assert_string_equal(faults.count > 0 ? faults.items[0] : "", "");
    assert_true(survey.pieces >= 48);
    for (uint64_t seed = 0; seed < 2; seed++) {
        SimCourse course = tower(seed);
        assert_int_equal(ascent_prover_climb(&course, 600, UINT64_MAX, NULL).verdict, PROOF_FOUND);
    }
}

/* How often each event happens in a bot's first half minute. */
static void count_events(unsigned skill, unsigned counts[EVENT_COUNT]) {
    AUTO(Course) course = course_new_climb(MODE_ASCENT, 1);
    AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, 30 * 60});
    SimState state;
    sim_start(&state, &course->sim);
    Inputs inputs = run->content.inputs;
    SimKeys keys = KEYS_NONE;
    for (uint32_t ticks; (ticks = inputs_take(&inputs, &keys)) > 0;) {
        SimEvents events;
        sim_advance(&state, &course->sim, keys, ticks, &events);
        for (SimEvent event = 0; event < EVENT_COUNT; event++) {
            counts[event] += sim_happened(&events, event);
        }
    }
}

static void an_expert_kicks_off_walls_far_more_than_a_beginner(void **state) {
    (void)state;
    unsigned beginner[EVENT_COUNT] = {0};
    unsigned expert[EVENT_COUNT] = {0};
    count_events(1, beginner);
    count_events(10, expert);
    assert_true(expert[EVENT_KICK] >= 10 && expert[EVENT_KICK] > 3 * beginner[EVENT_KICK]);
}

static void two_towers_share_under_a_third_of_their_pairs_of_pieces(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        SimCourse one = tower(seed);
        SimCourse other = tower(seed + 1);
        assert_in_range(ascent_shared_pairs_percent(&one, &other, 45000), 0, 32);
        assert_int_equal(ascent_shared_pairs_percent(&one, &one, 45000), 100);
    }
}

static void the_proofs_keys_climb_the_tower(void **state) {
    (void)state;
    AUTO(Course) course = course_new_climb(MODE_ASCENT, 8);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    Proof proof = ascent_prover_climb(&course->sim, 12, UINT64_MAX, recorder);
    assert_int_equal(proof.verdict, PROOF_FOUND);
    assert_true(proof.height_px > PIECE_HEIGHT_PX);
    assert_int_equal(recorder_state(recorder)->body.y, SIM_PX(proof.height_px));
    assert_int_equal(ascent_prover_climb(&course->sim, 1000, 5000, NULL).verdict, PROOF_UNDECIDED);
}

/* The faults of a tower of one zone, whose one piece is its opener too. */
static size_t survey_piece(const LevelBox *boxes, uint8_t count, uint8_t safe_count, uint8_t needs,
                           const char *words) {
    uint32_t all = (1U << count) - 1;
    TowerPiece piece = {"trial", boxes, count, safe_count, needs, {all, all}};
    TowerPiece pieces[] = {piece, piece};
    pieces[0].needs = 0;
    Rules rules = *rules_of_mode(MODE_ASCENT);
    rules.towers[MODE_ASCENT].zone_count = 1;
    rules.towers[MODE_ASCENT].pieces = &(PieceGroup){pieces, 2, 1};
    AUTO_CLEAR(TextList) faults = ascent_survey(&rules, 1).faults;
    bool is_named = !words;
    for (size_t i = 0; i < faults.count && !is_named; i++) {
        is_named = strstr(faults.items[i], words) != NULL;
    }
    assert_true(is_named);
    return faults.count;
}

#define RUNG(y_px)                                                                                 \
    { .kind = BOX_ONEWAY, 0, y_px, 400, 20 }

static void the_survey_names_a_gap_that_is_too_high_and_a_move_that_is_untaught(void **state) {
    (void)state;
    const LevelBox ladder[] = {{.kind = BOX_ONEWAY, 0, 0, 800, 20},
                               RUNG(100),
                               RUNG(200),
                               RUNG(300),
                               RUNG(400),
                               RUNG(500),
                               RUNG(600)};
    assert_int_equal(survey_piece(ladder, 7, 7, 0, NULL), 0);
    survey_piece(ladder, 7, 7, NEEDS_KICK, "trial needs a move that no opener has taught");
    const LevelBox gap[] = {ladder[0], RUNG(100), RUNG(260), RUNG(360), RUNG(460), RUNG(560)};
    survey_piece(gap, 6, 6, 0,
                 "without momentum, no leap with a window of 6 ticks leads on from ledge 1");
}

/* The ledge over the thorns is reached only straight up through a gap in them. */
static ProofVerdict prove_gap_in_thorns(int32_t gap_px) {
    const LevelBox boxes[] = {{.kind = BOX_ONEWAY, 0, 0, 800, 20},
                              {.kind = BOX_ONEWAY, 0, 100, 800, 20},
                              {.kind = BOX_HAZARD, 0, 54, 200, 60},
                              {.kind = BOX_HAZARD, 200 + gap_px, 54, 600 - gap_px, 60}};
    TowerPiece piece = {"trial", boxes, COUNT_OF(boxes), 2, 0, {15, 15}};
    SimCourse course = tower(0);
    course.stack = &(Placement){.piece = &piece};
    course.stack_count = 1;
    return ascent_prover_climb(&course, 1, UINT64_MAX, NULL).verdict;
}

static void a_jump_from_one_exact_place_is_no_proof(void **state) {
    (void)state;
    assert_int_equal(prove_gap_in_thorns(80), PROOF_FOUND);
    assert_int_equal(prove_gap_in_thorns(40), PROOF_FAILED);
}

static void the_survey_finds_a_well_that_cannot_be_left(void **state) {
    (void)state;
    const LevelBox well[] = {{.kind = BOX_ONEWAY, 0, 0, 800, 20},
                             RUNG(100),
                             RUNG(200),
                             RUNG(300),
                             RUNG(400),
                             RUNG(500),
                             RUNG(600),
                             {.kind = BOX_SOLID, 740, 100, 60, 20},
                             {.kind = BOX_SOLID, 720, 100, 20, 400}};
    survey_piece(well, 9, 7, 0, "no way was found on from box 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beginner_lasts_30_to_60_seconds_and_an_expert_2_to_3_minutes),
        cmocka_unit_test(the_diamond_medal_far_outruns_an_expert_yet_drowns_within_5_minutes),
        cmocka_unit_test(no_blind_rhythm_climbs_as_high_as_a_beginner),
        cmocka_unit_test(momentum_and_kicks_each_pay_and_the_best_line_far_outruns_the_safe_one),
        cmocka_unit_test(every_piece_holds_with_a_sample_of_its_joins_and_of_whole_towers),
        cmocka_unit_test(an_expert_kicks_off_walls_far_more_than_a_beginner),
        cmocka_unit_test(two_towers_share_under_a_third_of_their_pairs_of_pieces),
        cmocka_unit_test(the_proofs_keys_climb_the_tower),
        cmocka_unit_test(the_survey_names_a_gap_that_is_too_high_and_a_move_that_is_untaught),
        cmocka_unit_test(a_jump_from_one_exact_place_is_no_proof),
        cmocka_unit_test(the_survey_finds_a_well_that_cannot_be_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
