/* Coins, keys, doors, goals, pits and the view, and the limits on a level. */

#include "base/macros.h"
#include "trial.h"

#include <glib.h>

#define ON_GROUND(what, x)                                                                         \
    { .kind = what, x, 1000, 16, 64 }

static void coins_score_10_once_and_the_goal_needs_them_all(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND, ON_GROUND(BOX_COIN, 1050),
                                          ON_GROUND(BOX_GOAL, 1100), ON_GROUND(BOX_COIN, 1200));
    hold(&trial, KEYS_RIGHT, 45);
    assert_int_equal(trial.state.score, 10);
    hold(&trial, KEYS_LEFT, 45);
    hold(&trial, KEYS_RIGHT, 60);
    assert_int_equal(trial.state.score, 20);
    assert_false(sim_is_over(&trial.state));
    hold(&trial, KEYS_LEFT, 60);
    assert_int_equal(trial.state.end, END_GOAL);
    assert_int_equal(trial.state.tick, 150 + 21); /* from 1184 to under 1116, at 3.33 px a tick */
}

static void a_key_opens_every_door_and_scores_nothing(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND, ON_GROUND(BOX_KEY, 900),
                                          ON_GROUND(BOX_DOOR, 1100), ON_GROUND(BOX_DOOR, 1200));
    hold(&trial, KEYS_RIGHT, 60);
    assert_px(trial.state.body.x, 1068);
    hold_until(&trial, KEYS_LEFT, EVENT_KEY);
    hold(&trial, KEYS_RIGHT, 120);
    assert_int_equal(trial.events.happened, 0);
    assert_int_equal(trial.state.score, 0);
}

static void a_door_underfoot_drops_the_runner_when_it_opens(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, {.kind = BOX_DOOR, 0, 980, 3000, 20},
                                          ON_GROUND(BOX_KEY, 1050));
    hold_until(&trial, KEYS_RIGHT, EVENT_KEY);
    hold(&trial, KEYS_NONE, 1);
    assert_false(trial.state.body.on_ground);
}

static void a_pit_respawns_with_the_clock_running_and_the_coins_kept(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial =
        trial_level(MOVEMENT_SMOOTH, GROUND(900, 1100), ON_GROUND(BOX_COIN, 1050));
    uint32_t ticks = hold_until(&trial, KEYS_RIGHT, EVENT_RESPAWN);
    assert_int_equal(trial.state.tick, ticks);
    assert_int_equal(trial.state.score, 10);
    assert_px(trial.state.body.x, 983);
    assert_px(trial.state.body.y, 1000);
    assert_true(trial.state.body.on_ground && trial.state.body.vx == 0);
}

static void
a_pit_that_loses_ends_the_run_once_the_body_is_out_of_sight(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial =
        trial_level_of(MOVEMENT_CLIMBER, PIT_LOSE, (LevelBox[]){GROUND(900, 1100)}, 1);
    hold_until(&trial, KEYS_RIGHT, EVENT_END);
    assert_int_equal(trial.state.end, END_FELL);
    assert_true(trial.state.body.y < to_units(-32) && trial.state.body.y >= to_units(-52));
}

static void the_view_follows_the_body_and_stops_at_the_edges(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND);
    const double cases[][4] = {
        {2000, 3000, 2016, 3016}, {0, 0, 400, 300}, {7968, 8000, 7600, 7700}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial_place(&trial, cases[i][0], cases[i][1], 0);
        SimPoint centre = sim_camera(&trial.state, &trial.course->sim);
        assert_px(centre.x, cases[i][2]);
        assert_px(centre.y, cases[i][3]);
    }
}

static void assert_refused(LevelPlan plan, ErrorCode code, const char *words) {
    AUTO(Error) error = NULL;
    assert_null(course_new_level("bad", &plan, RULES_FIRST_FIT, &error));
    assert_error(&error, code, words);
}

static void an_unplayable_level_is_refused_with_its_cause(void **unused G_GNUC_UNUSED) {
    LevelBox boxes[] = {{.kind = BOX_GOAL, 0, 0, 10, 10}, {.kind = BOX_SOLID, 500, 500, 10, 10}};
    LevelPlan plan = {
        .width_px = 800, .height_px = 600, .start_x_px = 100, .boxes = boxes, .box_count = 2};
    LevelPlan bad = plan;
    bad.width_px = LEVEL_MAX_SIDE_PX + 1;
    assert_refused(bad, ERROR_TOO_LARGE, "65536");
    bad = plan;
    bad.width_px = 505;
    assert_refused(bad, ERROR_MALFORMED, "lies outside");
    bad = plan;
    bad.start_x_px = 15;
    assert_refused(bad, ERROR_MALFORMED, "outside the level");
    bad = plan;
    bad.start_x_px = bad.start_y_px = 500;
    assert_refused(bad, ERROR_MALFORMED, "inside a solid");
    bad = plan;
    bad.box_count = 0;
    assert_refused(bad, ERROR_MALFORMED, "no goal");
}

static void a_level_that_would_make_ticks_slow_is_refused(void **unused G_GNUC_UNUSED) {
    enum {
        COUNT = LEVEL_MAX_PICKUPS + 2
    };
    AUTO_FREE LevelBox *boxes = g_new(LevelBox, COUNT);
    LevelPlan plan = {.width_px = 65536, .height_px = 65536, .start_x_px = 100, .boxes = boxes};
    for (int32_t i = 0; i < COUNT; i++) {
        boxes[i] = (LevelBox){.kind = i == 0 ? BOX_GOAL : BOX_COIN, 1000, 1000, i + 1, 1};
    }
    plan.box_count = LEVEL_MAX_NEAR + 1;
    assert_refused(plan, ERROR_TOO_LARGE, "too crowded");
    plan.box_count = COUNT;
    assert_refused(plan, ERROR_TOO_LARGE, "4096 coins and keys");

    for (int32_t i = 1; i < 10; i++) {
        boxes[i] = (LevelBox){.kind = BOX_ONEWAY, 0, 0, 65000 + i, 65000};
    }
    plan.box_count = 10;
    assert_refused(plan, ERROR_TOO_LARGE, "do not stack");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coins_score_10_once_and_the_goal_needs_them_all),
        cmocka_unit_test(a_key_opens_every_door_and_scores_nothing),
        cmocka_unit_test(a_door_underfoot_drops_the_runner_when_it_opens),
        cmocka_unit_test(a_pit_respawns_with_the_clock_running_and_the_coins_kept),
        cmocka_unit_test(a_pit_that_loses_ends_the_run_once_the_body_is_out_of_sight),
        cmocka_unit_test(the_view_follows_the_body_and_stops_at_the_edges),
        cmocka_unit_test(an_unplayable_level_is_refused_with_its_cause),
        cmocka_unit_test(a_level_that_would_make_ticks_slow_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
