/* The kinds of box that rules 2 added, against the figures of docs/rules.md. */

#include "base/macros.h"
#include "trial.h"

#include <glib.h>

#define acrobat_level(...) trial_level(MOVEMENT_ACROBAT, __VA_ARGS__)
#define FLOOR_OF(what, ...)                                                                        \
    { .kind = what, 900, 980, 3000, 20, __VA_ARGS__ }
#define ON_GROUND(what, x, ...)                                                                    \
    { .kind = what, x, 1000, 40, 40, __VA_ARGS__ }

static void a_hazard_in_a_level_acts_as_the_pit_does(void **unused G_GNUC_UNUSED) {
    const LevelBox boxes[] = {WIDE_GROUND, ON_GROUND(BOX_HAZARD, 1200, 0)};
    for (PitRule pit = 0; pit < PIT_COUNT; pit++) {
        AUTO_CLEAR(Trial) trial = trial_level_of(MOVEMENT_CLIMBER, pit, boxes, COUNT_OF(boxes));
        hold_until(&trial, KEYS_RIGHT, EVENT_HURT);
        assert_int_equal(trial.state.end, pit == PIT_LOSE ? END_FELL : END_STOPPED);
        assert_int_equal(trial.state.body.x == SIM_PX(984), pit == PIT_RESPAWN);
    }
}

static void the_runner_respawns_at_the_last_checkpoint_touched(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(GROUND(900, 1500), ON_GROUND(BOX_CHECKPOINT, 1100, 0),
                                            ON_GROUND(BOX_CHECKPOINT, 1300, 0));
    hold_until(&trial, KEYS_RIGHT, EVENT_RESPAWN);
    assert_px(trial.state.body.x, 1320 - 16);
    hold_until(&trial, KEYS_LEFT, EVENT_RESPAWN);
    assert_px(trial.state.body.x, 1120 - 16);
    assert_true(trial.state.body.on_ground);
}

static void a_spring_throws_every_movement_about_as_high(void **unused G_GNUC_UNUSED) {
    for (MovementKind movement = 0; movement < MOVEMENT_COUNT; movement++) {
        AUTO_CLEAR(Trial) trial =
            trial_level(movement, WIDE_GROUND, {.kind = BOX_SPRING, 1100, 980, 900, 20});
        hold_until(&trial, KEYS_RIGHT, EVENT_SPRING); /* it is level with the ground */
        hold_until(&trial, KEYS_NONE, EVENT_LAND);
        assert_in_range(trial.state.height_px, 1345, 1355);
    }
}

static void a_ledge_crumbles_in_40_ticks_and_is_back_after_140(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial =
        acrobat_level(FLOOR_OF(BOX_CRUMBLING, 0), {.kind = BOX_SOLID, 0, 900, 2000, 20});
    const SimCourse *course = &trial.course->sim;
    assert_int_equal(hold_until(&trial, KEYS_NONE, EVENT_CRUMBLE), 1);
    uint32_t ledge = trial.events.subjects[EVENT_CRUMBLE];
    hold(&trial, KEYS_NONE, 39);
    assert_true(trial.state.body.on_ground);
    hold(&trial, KEYS_NONE, 1);
    assert_false(trial.state.body.on_ground);
    hold(&trial, KEYS_NONE, 99);
    assert_true(sim_box_is_gone(&trial.state, course, ledge));
    hold(&trial, KEYS_NONE, 1);
    assert_false(sim_box_is_gone(&trial.state, course, ledge));
    hold_until(&trial, KEYS_JUMP, EVENT_CRUMBLE);
}

static void a_moving_ledge_carries_its_rider_out_and_back(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level({BOX_MOVING, 950, 980, 100, 20, HEADING_LEFT, 270});
    hold(&trial, KEYS_NONE, 90);
    assert_px(trial.state.body.x, 984 - 270);
    hold(&trial, KEYS_NONE, 90);
    assert_px(trial.state.body.x, 984);
    assert_true(trial.state.body.on_ground);
}

static void a_booster_flings_every_movement_whatever_is_held(void **unused G_GNUC_UNUSED) {
    for (MovementKind movement = 0; movement < MOVEMENT_COUNT; movement++) {
        AUTO_CLEAR(Trial) trial =
            trial_level(movement, WIDE_GROUND, ON_GROUND(BOX_BOOSTER, 1100, HEADING_LEFT));
        hold_until(&trial, KEYS_RIGHT, EVENT_BOOST);
        hold(&trial, KEYS_RIGHT, 15);
        assert_speed(trial.state.body.vx, -800);
        hold(&trial, KEYS_RIGHT, 1);
        assert_true(trial.state.body.vx > -SIM_PX_PER_S(800));
    }
}

static void a_jump_from_a_boost_is_the_highest_of_all(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial =
        acrobat_level(WIDE_GROUND, ON_GROUND(BOX_BOOSTER, 1100, HEADING_RIGHT));
    hold_until(&trial, KEYS_RIGHT, EVENT_BOOST);
    hold_until(&trial, KEYS_JUMP, EVENT_LAND);
    assert_in_range(trial.state.height_px, 1430, 1432);
}

static void speed_changes_at_900_on_ice(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(FLOOR_OF(BOX_ICE, 0));
    hold(&trial, KEYS_RIGHT, 10);
    assert_speed(trial.state.body.vx, 150);
    hold(&trial, KEYS_RIGHT, 31);
    assert_speed(trial.state.body.vx, 600);
    hold(&trial, KEYS_NONE, 20);
    assert_speed(trial.state.body.vx, 300);
}

static void wind_moves_only_a_runner_in_the_air(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial =
        acrobat_level(WIDE_GROUND, {.kind = BOX_WIND, 0, 900, 2000, 900, HEADING_LEFT});
    hold(&trial, KEYS_NONE, 30);
    assert_px(trial.state.body.x, 984);
    hold(&trial, KEYS_JUMP, 30);
    assert_px(trial.state.body.x, 984 - 80);
}

static void wind_cannot_pin_a_runner_to_a_wall(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, {.kind = BOX_SOLID, 964, 1000, 20, 900},
                                            {.kind = BOX_WIND, 0, 900, 2000, 900, HEADING_LEFT});
    hold(&trial, KEYS_JUMP, 10);
    hold(&trial, KEYS_RIGHT | KEYS_JUMP, 10);
    assert_true(trial.state.body.x > SIM_PX(990));
}

static void an_updraft_doubles_a_jump(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial =
        acrobat_level(WIDE_GROUND, {.kind = BOX_WIND, 0, 900, 2000, 900, HEADING_UP});
    hold(&trial, KEYS_NONE, 1);
    hold_until(&trial, KEYS_JUMP, EVENT_LAND);
    assert_int_equal(trial.state.height_px, 1225);
}

static void an_orb_gives_back_a_spent_jump_once(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, {.kind = BOX_ORB, 980, 1100, 40, 400});
    hold(&trial, KEYS_JUMP, 20);
    assert_false(sim_happened(&trial.events, EVENT_ORB));
    for (int jumps = 0; jumps < 2; jumps++) {
        hold(&trial, KEYS_NONE, 1);
        hold(&trial, KEYS_JUMP, 18);
        assert_true(sim_happened(&trial.events, EVENT_DOUBLE_JUMP));
        assert_int_equal(sim_happened(&trial.events, EVENT_ORB), jumps == 0);
    }
    assert_int_equal(trial.state.body.jumps_left, 0);
}

static void boxes_that_cannot_work_are_refused(void **unused G_GNUC_UNUSED) {
    const struct {
        LevelBox box;
        const char *words;
    } cases[] = {
        {{.kind = BOX_MOVING, 0, 300, 50, 20}, "needs a travel of 1 to 540"},
        {{BOX_MOVING, 0, 300, 50, 20, HEADING_RIGHT, 541}, "needs a travel of 1 to 540"},
        {{BOX_MOVING, 99, 300, 50, 20, HEADING_LEFT, 100}, "lies outside"},
        {{.kind = BOX_BOOSTER, 0, 300, 50, 20, HEADING_UP}, "only wind may head up"},
        {{.kind = BOX_HAZARD, 490, 10, 20, 20}, "at the start"},
        {{.kind = BOX_CHECKPOINT, 100, 5, 40, 40}, "at the foot of a checkpoint"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const LevelBox boxes[] = {
            {.kind = BOX_SOLID, 0, 0, 900, 10}, {.kind = BOX_GOAL, 0, 10, 9, 9}, cases[i].box};
        LevelPlan plan = {MOVEMENT_ACROBAT, PIT_RESPAWN, 900, 900, 500, 10, boxes, COUNT_OF(boxes)};
        Error *error = NULL;
        assert_null(course_new_level("bad", &plan, RULES_FIRST_FIT, &error));
        assert_error(&error, ERROR_MALFORMED, cases[i].words);
    }
}

static void headings_and_travel_survive_a_replay(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level({BOX_MOVING, 950, 980, 100, 20, HEADING_LEFT, 270},
                                            ON_GROUND(BOX_WIND, 0, HEADING_UP));
    AUTO(Course) copy = course_new_from_record(&trial.course->record, NULL);
    assert_true(course_equal(copy, trial.course));
    assert_memory_equal(copy->sim.level->plan.boxes, trial.course->sim.level->plan.boxes,
                        3 * sizeof(LevelBox));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hazard_in_a_level_acts_as_the_pit_does),
        cmocka_unit_test(the_runner_respawns_at_the_last_checkpoint_touched),
        cmocka_unit_test(a_spring_throws_every_movement_about_as_high),
        cmocka_unit_test(a_ledge_crumbles_in_40_ticks_and_is_back_after_140),
        cmocka_unit_test(a_moving_ledge_carries_its_rider_out_and_back),
        cmocka_unit_test(a_booster_flings_every_movement_whatever_is_held),
        cmocka_unit_test(a_jump_from_a_boost_is_the_highest_of_all),
        cmocka_unit_test(speed_changes_at_900_on_ice),
        cmocka_unit_test(wind_moves_only_a_runner_in_the_air),
        cmocka_unit_test(wind_cannot_pin_a_runner_to_a_wall),
        cmocka_unit_test(an_updraft_doubles_a_jump),
        cmocka_unit_test(an_orb_gives_back_a_spent_jump_once),
        cmocka_unit_test(boxes_that_cannot_work_are_refused),
        cmocka_unit_test(headings_and_travel_survive_a_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
