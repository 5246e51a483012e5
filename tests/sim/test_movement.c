/* The movement profiles. Every expected figure is from docs/rules.md, in px and seconds. */

#include "base/macros.h"
#include "trial.h"

#include <glib.h>

static const struct {
    double width, height, gravity, jump_speed, first_tick, apex;
    unsigned jumps, coyote_ticks;
} profiles[MOVEMENT_ACROBAT] = {
    [MOVEMENT_CLIMBER] = {32, 32, 800, 400, 6.444, 96.667, 2, 6},
    [MOVEMENT_SMOOTH] = {34, 44, 1400, 560, 8.944, 107.333, 1, 6},
    [MOVEMENT_GROUNDED] = {32, 48, 1400, 560, 8.944, 107.333, 1, 0},
};

static void
a_runner_starts_at_rest_with_the_middle_of_its_feet_on_the_start(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        AUTO_CLEAR(Trial) trial = trial_level(kind, WIDE_GROUND);
        assert_px(trial.state.body.x, 1000 - profiles[kind].width / 2);
        assert_px(trial.state.body.y, 1000);
        assert_true(trial.state.body.on_ground);
        assert_int_equal(trial.state.body.jumps_left, profiles[kind].jumps);
    }
}

static void
climber_and_grounded_run_at_200_and_start_and_stop_at_once(void **unused G_GNUC_UNUSED) {
    const MovementKind kinds[] = {MOVEMENT_CLIMBER, MOVEMENT_GROUNDED};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        AUTO_CLEAR(Trial) trial = trial_level(kinds[i], WIDE_GROUND);
        hold(&trial, KEYS_RIGHT, 1);
        assert_speed(trial.state.body.vx, 200);
        hold(&trial, KEYS_RIGHT, 59);
        hold(&trial, KEYS_NONE, 1);
        assert_speed(trial.state.body.vx, 0);
        assert_px(trial.state.body.x, 984 + 200);
    }
}

static void
smooth_closes_a_fifth_of_the_gap_to_260_and_comes_to_exact_rest(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_SMOOTH, WIDE_GROUND);
    hold(&trial, KEYS_LEFT, 1);
    assert_speed(trial.state.body.vx, -52);
    hold(&trial, KEYS_LEFT, 1);
    assert_speed(trial.state.body.vx, -52 - 208.0 / 5);
    hold(&trial, KEYS_LEFT, 30);
    assert_speed(trial.state.body.vx, -260);
    hold(&trial, KEYS_NONE, 1);
    assert_speed(trial.state.body.vx, -208);
    hold(&trial, KEYS_NONE, 30);
    assert_speed(trial.state.body.vx, 0);
}

static void left_wins_over_right(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND);
    hold(&trial, KEYS_LEFT | KEYS_RIGHT, 3);
    assert_px(trial.state.body.x, 984 - 10);
}

static void control_in_the_air_is_as_on_the_ground(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        AUTO_CLEAR(Trial) running = trial_level(kind, WIDE_GROUND);
        AUTO_CLEAR(Trial) jumping = trial_level(kind, WIDE_GROUND);
        hold(&running, KEYS_RIGHT, 10);
        hold(&running, KEYS_LEFT, 20);
        hold(&jumping, KEYS_RIGHT | KEYS_JUMP, 10);
        hold(&jumping, KEYS_LEFT, 20);
        assert_false(jumping.state.body.on_ground);
        assert_int_equal(jumping.state.body.x, running.state.body.x);
    }
}

static void a_jump_has_its_stated_first_tick_and_apex(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        AUTO_CLEAR(Trial) trial = trial_level(kind, WIDE_GROUND);
        hold(&trial, KEYS_JUMP, 1);
        assert_speed(trial.state.body.vy, profiles[kind].jump_speed - profiles[kind].gravity / 60);
        assert_px(trial.state.body.y, 1000 + profiles[kind].first_tick);
        hold_until(&trial, KEYS_NONE, EVENT_LAND);
        assert_px(trial.state.peak_y, 1000 + profiles[kind].apex);
        assert_px(trial.state.body.y, 1000);
    }
}

static void holding_jump_never_repeats_it(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND);
    hold(&trial, KEYS_JUMP, 1);
    hold_until(&trial, KEYS_JUMP, EVENT_LAND);
    hold(&trial, KEYS_JUMP, 200);
    assert_int_equal(trial.events.happened, 0);
    assert_px(trial.state.peak_y, 1096.667);
}

static void
each_profile_has_its_number_of_jumps_and_landing_restores_them(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        AUTO_CLEAR(Trial) trial = trial_level(kind, WIDE_GROUND);
        unsigned launches = 0;
        for (int press = 0; press < 4; press++) {
            hold(&trial, KEYS_JUMP, 2);
            launches += sim_happened(&trial.events, press == 0 ? EVENT_JUMP : EVENT_DOUBLE_JUMP);
            hold(&trial, KEYS_NONE, 2);
        }
        assert_int_equal(launches, profiles[kind].jumps);
        hold_until(&trial, KEYS_NONE, EVENT_LAND);
        assert_int_equal(trial.state.body.jumps_left, profiles[kind].jumps);
    }
}

static void a_second_jump_at_the_apex_doubles_the_height(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND);
    hold(&trial, KEYS_JUMP, 1);
    hold(&trial, KEYS_NONE, 29);
    hold_until(&trial, KEYS_JUMP, EVENT_LAND);
    assert_px(trial.state.peak_y, 1000 + 193.333);
}

static void run_off_ledge(Trial *trial) {
    while (trial->state.body.on_ground) {
        hold(trial, KEYS_RIGHT, 1);
    }
}

static void the_ground_jump_lasts_for_the_coyote_time(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        for (unsigned late = 1; late <= 8; late++) {
            AUTO_CLEAR(Trial) trial = trial_level(kind, GROUND(900, 1100));
            run_off_ledge(&trial);
            hold(&trial, KEYS_NONE, late - 1);
            hold(&trial, KEYS_JUMP, 1);
            bool in_time = late <= profiles[kind].coyote_ticks;
            assert_int_equal(sim_happened(&trial.events, EVENT_JUMP), in_time);
            assert_int_equal(sim_happened(&trial.events, EVENT_DOUBLE_JUMP),
                             !in_time && kind == MOVEMENT_CLIMBER);
            assert_int_equal(trial.state.body.jumps_left, in_time ? profiles[kind].jumps - 1 : 0);
        }
    }
}

static void a_press_with_no_jump_left_is_remembered_for_5_ticks(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        AUTO_CLEAR(Trial) dry = trial_level(kind, WIDE_GROUND);
        trial_place(&dry, 1000, 1100, 0);
        uint32_t first_grounded_tick = hold_until(&dry, KEYS_NONE, EVENT_LAND) + 1;
        for (uint32_t early = 1; early <= 7; early++) {
            AUTO_CLEAR(Trial) trial = trial_level(kind, WIDE_GROUND);
            trial_place(&trial, 1000, 1100, 0);
            hold(&trial, KEYS_NONE, first_grounded_tick - early - 1);
            hold(&trial, KEYS_JUMP, 1);
            hold(&trial, KEYS_NONE, early);
            assert_int_equal(sim_happened(&trial.events, EVENT_JUMP), early <= 5);
        }
    }
}

static void falling_speed_is_capped_at_1200(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        AUTO_CLEAR(Trial) trial = trial_level(kind, WIDE_GROUND);
        trial_place(&trial, 1000, 7000, 0);
        hold(&trial, KEYS_NONE, 30);
        assert_speed(trial.state.body.vy, -profiles[kind].gravity / 2);
        hold(&trial, KEYS_NONE, 120);
        assert_speed(trial.state.body.vy, -1200);
    }
}

static void a_ceiling_stops_the_rise_or_bounces_and_restores_no_jump(void **unused G_GNUC_UNUSED) {
    for (MovementKind kind = 0; kind < MOVEMENT_ACROBAT; kind++) {
        AUTO_CLEAR(Trial) trial =
            trial_level(kind, WIDE_GROUND, {.kind = BOX_SOLID, 900, 1080, 200, 20});
        uint32_t ticks = hold_until(&trial, KEYS_JUMP, EVENT_BUMP);
        double rising = profiles[kind].jump_speed - ticks * profiles[kind].gravity / 60;
        assert_px(trial.state.body.y, 1080 - profiles[kind].height);
        assert_speed(trial.state.body.vy, kind == MOVEMENT_GROUNDED ? -rising : 0);
        assert_int_equal(trial.state.body.jumps_left, profiles[kind].jumps - 1);
    }
}

static void the_pose_is_the_first_that_applies(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial =
        trial_level(MOVEMENT_CLIMBER, WIDE_GROUND, {.kind = BOX_SOLID, 1026, 1000, 20, 900});
    const struct {
        SimKeys keys;
        uint32_t ticks;
        SimPose pose;
    } script[] = {
        {KEYS_NONE, 1, POSE_IDLE},         {KEYS_RIGHT, 1, POSE_RUN},
        {KEYS_RIGHT, 5, POSE_IDLE},                                    /* pushing at the wall */
        {KEYS_JUMP, 1, POSE_JUMP},         {KEYS_NONE, 32, POSE_JUMP}, /* falling at 40 */
        {KEYS_NONE, 1, POSE_FALL},                                     /* falling at 53.3 */
        {KEYS_JUMP, 1, POSE_DOUBLE_JUMP},  {KEYS_RIGHT, 1, POSE_WALL_JUMP},
        {KEYS_NONE, 27, POSE_DOUBLE_JUMP}, {KEYS_NONE, 1, POSE_JUMP}, /* at the apex */
    };
    for (size_t i = 0; i < COUNT_OF(script); i++) {
        hold(&trial, script[i].keys, script[i].ticks);
        assert_int_equal(pose(&trial), script[i].pose);
    }
}

static void the_runner_faces_the_last_direction_held(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND);
    hold(&trial, KEYS_LEFT, 1);
    hold(&trial, KEYS_NONE, 9);
    assert_true(trial.state.body.facing_left);
    hold(&trial, KEYS_RIGHT, 1);
    hold(&trial, KEYS_JUMP, 9);
    assert_false(trial.state.body.facing_left);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_starts_at_rest_with_the_middle_of_its_feet_on_the_start),
        cmocka_unit_test(climber_and_grounded_run_at_200_and_start_and_stop_at_once),
        cmocka_unit_test(smooth_closes_a_fifth_of_the_gap_to_260_and_comes_to_exact_rest),
        cmocka_unit_test(left_wins_over_right),
        cmocka_unit_test(control_in_the_air_is_as_on_the_ground),
        cmocka_unit_test(a_jump_has_its_stated_first_tick_and_apex),
        cmocka_unit_test(holding_jump_never_repeats_it),
        cmocka_unit_test(each_profile_has_its_number_of_jumps_and_landing_restores_them),
        cmocka_unit_test(a_second_jump_at_the_apex_doubles_the_height),
        cmocka_unit_test(the_ground_jump_lasts_for_the_coyote_time),
        cmocka_unit_test(a_press_with_no_jump_left_is_remembered_for_5_ticks),
        cmocka_unit_test(falling_speed_is_capped_at_1200),
        cmocka_unit_test(a_ceiling_stops_the_rise_or_bounces_and_restores_no_jump),
        cmocka_unit_test(the_pose_is_the_first_that_applies),
        cmocka_unit_test(the_runner_faces_the_last_direction_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
