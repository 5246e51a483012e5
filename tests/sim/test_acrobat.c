/* The `acrobat` movement, against the figures of docs/rules.md. */

#include "trial.h"

#include <glib.h>

#define acrobat_level(...) trial_level(MOVEMENT_ACROBAT, __VA_ARGS__)
#define WALL(x)                                                                                    \
    { .kind = BOX_SOLID, x, 1000, 20, 3000 }
#define LEDGE(top)                                                                                 \
    { .kind = BOX_ONEWAY, 0, (top)-20, TRIAL_SIDE_PX, 20 }

/* In whole pixels above the start, once it has landed again. */
static int32_t rise_px(Trial *trial, SimKeys keys) {
    hold_until(trial, keys, EVENT_LAND);
    return trial->state.height_px - TRIAL_START_PX;
}

static void it_reaches_the_cruise_at_once_and_the_sprint_slowly(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND);
    hold(&trial, KEYS_RIGHT, 4);
    assert_speed(trial.state.body.vx, 240);
    hold(&trial, KEYS_RIGHT, 1);
    assert_speed(trial.state.body.vx, 280);
    hold(&trial, KEYS_RIGHT | KEYS_JUMP, 24); /* in the air too */
    assert_speed(trial.state.body.vx, 440);
    hold(&trial, KEYS_RIGHT, 100);
    assert_speed(trial.state.body.vx, 600);
}

static void letting_go_or_turning_brakes_in_a_skid(void **unused G_GNUC_UNUSED) {
    const SimKeys ways[] = {KEYS_NONE, KEYS_LEFT};
    for (size_t i = 0; i < 2; i++) {
        AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND);
        hold(&trial, KEYS_RIGHT, 60);
        hold(&trial, ways[i], 5);
        assert_speed(trial.state.body.vx, 300);
        assert_int_equal(pose(&trial), POSE_SKID);
        hold(&trial, ways[i], 5);
        assert_speed(trial.state.body.vx, 0);
    }
}

static void a_jump_is_as_high_as_its_press_is_long_and_its_run_fast(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND);
    hold(&trial, KEYS_JUMP, 1);
    assert_int_equal(rise_px(&trial, KEYS_NONE), 47);
    assert_int_equal(rise_px(&trial, KEYS_JUMP), 110);
    hold(&trial, KEYS_RIGHT, 60);
    assert_in_range(rise_px(&trial, KEYS_RIGHT | KEYS_JUMP), 282, 283);
}

static void a_double_jump_drops_to_the_cruise(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND);
    hold(&trial, KEYS_RIGHT, 60);
    hold(&trial, KEYS_RIGHT | KEYS_JUMP, 30);
    hold(&trial, KEYS_RIGHT, 1);
    assert_int_equal(hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_DOUBLE_JUMP), 1);
    assert_speed(trial.state.body.vx, 280);
    assert_speed(trial.state.body.vy, 600 - 2000 / 60.0);
}

/* Leaves the runner at the wall on the right, in the air, having met it at full speed. */
static Trial at_a_wall(void) {
    Trial trial = acrobat_level(WIDE_GROUND, WALL(1700));
    hold(&trial, KEYS_RIGHT, 60);
    hold(&trial, KEYS_RIGHT | KEYS_JUMP, 15);
    hold_until(&trial, KEYS_RIGHT, EVENT_WALL);
    assert_false(trial.state.body.on_ground);
    return trial;
}

static void a_kick_keeps_the_speed_of_arrival_for_6_ticks(void **unused G_GNUC_UNUSED) {
    for (uint32_t wait = 0; wait <= 6; wait++) {
        AUTO_CLEAR(Trial) trial = at_a_wall();
        hold(&trial, KEYS_RIGHT, wait);
        assert_int_equal(hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_KICK), 1);
        assert_speed(trial.state.body.vx, wait < 6 ? -600 : -280);
        assert_speed(trial.state.body.vy, (wait < 6 ? 1080 : 680) - 2000 / 60.0);
        assert_int_equal(trial.state.body.jumps_left, 1);
        assert_int_equal(pose(&trial), POSE_KICK);
    }
}

static void a_key_that_still_points_at_the_wall_does_not_spoil_a_kick(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = at_a_wall();
    hold(&trial, KEYS_RIGHT | KEYS_JUMP, 11);
    assert_speed(trial.state.body.vx, -600);
    hold(&trial, KEYS_RIGHT | KEYS_JUMP, 1);
    assert_speed(trial.state.body.vx, -540);
}

static void one_side_gives_one_kick_until_a_landing(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, WALL(1016));
    for (int round = 0; round < 2; round++) {
        hold(&trial, KEYS_RIGHT | KEYS_JUMP, 15);
        hold(&trial, KEYS_RIGHT, 1);
        assert_int_equal(hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_KICK), 1);
        hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_WALL);
        hold(&trial, KEYS_RIGHT, 1);
        assert_int_equal(hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_DOUBLE_JUMP), 1);
        hold_until(&trial, KEYS_RIGHT, EVENT_LAND);
    }
}

static void a_chimney_is_climbed_by_kicks_alone_as_a_combo(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, WALL(920), WALL(1080));
    SimKeys way = KEYS_RIGHT;
    for (int kicks = 0; kicks <= 10; kicks++, way ^= KEYS_LEFT | KEYS_RIGHT) {
        hold_until(&trial, way | KEYS_JUMP, EVENT_WALL);
        hold(&trial, way, 1);
        assert_int_equal(trial.state.body.combo, kicks);
    }
    assert_true(trial.state.height_px > 2000);
}

static void the_sides_of_a_level_give_no_kick_above_its_top(void **unused G_GNUC_UNUSED) {
    for (int32_t above = 0; above < 2; above++) {
        AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND);
        trial_place(&trial, 0, TRIAL_SIDE_PX + (above ? 50 : -50), 0);
        hold_until(&trial, KEYS_LEFT, EVENT_WALL);
        hold(&trial, KEYS_LEFT | KEYS_JUMP, 1);
        assert_int_equal(sim_happened(&trial.events, EVENT_KICK), !above);
    }
}

static void the_edge_of_a_thin_ledge_is_no_wall_to_kick(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level({.kind = BOX_SOLID, 1032, 2000, 100, 20});
    trial_place(&trial, 1000, 1995, 0);
    trial.state.body.jumps_left = 1;
    hold_until(&trial, KEYS_RIGHT, EVENT_WALL);
    assert_int_equal(hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_DOUBLE_JUMP), 1);
}

static void from_the_ground_it_kicks_only_if_it_has_turned_away(void **unused G_GNUC_UNUSED) {
    const SimKeys ways[] = {KEYS_RIGHT, KEYS_LEFT};
    for (size_t i = 0; i < 2; i++) {
        AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, WALL(1700));
        hold_until(&trial, KEYS_RIGHT, EVENT_WALL);
        hold(&trial, ways[i] | KEYS_JUMP, 1);
        assert_true(sim_happened(&trial.events, i == 0 ? EVENT_JUMP : EVENT_KICK));
        assert_speed(trial.state.body.vx, i == 0 ? 0 : -600);
    }
}

static void an_early_press_waits_for_the_floor_or_the_wall(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, WALL(2000));
    hold(&trial, KEYS_RIGHT, 60);
    hold(&trial, KEYS_RIGHT | KEYS_JUMP, 1);
    while (trial.state.body.vy >= 0 || trial.state.body.y > SIM_PX(1040)) {
        hold(&trial, KEYS_RIGHT, 1);
    }
    assert_in_range(hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_JUMP), 2, 6);
    while (trial.state.body.x < SIM_PX(2000 - 32 - 35)) {
        hold(&trial, KEYS_RIGHT | KEYS_JUMP, 1);
    }
    hold(&trial, KEYS_RIGHT, 1);
    assert_in_range(hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_KICK), 2, 6);
    assert_speed(trial.state.body.vx, -600);
    assert_int_equal(trial.state.body.jumps_left, 1);
}

static void a_head_slips_past_a_corner_by_up_to_6_px(void **unused G_GNUC_UNUSED) {
    for (int32_t clip = 6; clip <= 7; clip++) {
        AUTO_CLEAR(Trial) trial =
            acrobat_level(WIDE_GROUND, {.kind = BOX_SOLID, 1016 - clip, 1060, 99, 200});
        assert_int_equal(rise_px(&trial, KEYS_JUMP), clip == 6 ? 110 : 28);
        assert_px(trial.state.body.x, clip == 6 ? 978 : 984);
    }
}

static void a_head_slips_to_the_nearest_edge_that_is_free(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, {.kind = BOX_SOLID, 1012, 1060, 99, 200},
                                            {.kind = BOX_SOLID, 1012, 1060, 50, 200},
                                            {.kind = BOX_SOLID, 1011, 1061, 99, 200});
    assert_int_equal(rise_px(&trial, KEYS_JUMP), 110);
    assert_px(trial.state.body.x, 979);
}

static void feet_are_lifted_onto_a_top_by_up_to_6_px(void **unused G_GNUC_UNUSED) {
    for (int32_t miss = 6; miss <= 7; miss++) {
        AUTO_CLEAR(Trial) jumper = acrobat_level(WIDE_GROUND, LEDGE(1110 + miss));
        rise_px(&jumper, KEYS_JUMP);
        assert_px(jumper.state.body.y, miss == 6 ? 1116 : 1000);

        AUTO_CLEAR(Trial) runner =
            acrobat_level(WIDE_GROUND, {.kind = BOX_SOLID, 1200, 1000, 999, miss});
        hold(&runner, KEYS_RIGHT, 60);
        assert_speed(runner.state.body.vx, miss == 6 ? 600 : 0);
    }
}

static void a_combo_ends_with_a_stop_or_a_landing_that_is_no_higher(void **unused G_GNUC_UNUSED) {
    for (int stops = 0; stops < 2; stops++) {
        AUTO_CLEAR(Trial) trial = acrobat_level(WIDE_GROUND, LEDGE(1090), LEDGE(1180));
        for (int landings = 1; landings <= 2; landings++) {
            hold(&trial, KEYS_RIGHT, 1);
            hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_LAND);
            assert_int_equal(trial.state.body.combo, landings);
        }
        hold(&trial, stops ? KEYS_NONE : KEYS_RIGHT, 60);
        assert_int_equal(trial.state.body.combo, stops ? 0 : 2);
        hold_until(&trial, KEYS_RIGHT | KEYS_JUMP, EVENT_LAND);
        assert_int_equal(trial.state.body.combo, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reaches_the_cruise_at_once_and_the_sprint_slowly),
        cmocka_unit_test(letting_go_or_turning_brakes_in_a_skid),
        cmocka_unit_test(a_jump_is_as_high_as_its_press_is_long_and_its_run_fast),
        cmocka_unit_test(a_double_jump_drops_to_the_cruise),
        cmocka_unit_test(a_kick_keeps_the_speed_of_arrival_for_6_ticks),
        cmocka_unit_test(a_key_that_still_points_at_the_wall_does_not_spoil_a_kick),
        cmocka_unit_test(one_side_gives_one_kick_until_a_landing),
        cmocka_unit_test(a_chimney_is_climbed_by_kicks_alone_as_a_combo),
        cmocka_unit_test(the_sides_of_a_level_give_no_kick_above_its_top),
        cmocka_unit_test(the_edge_of_a_thin_ledge_is_no_wall_to_kick),
        cmocka_unit_test(from_the_ground_it_kicks_only_if_it_has_turned_away),
        cmocka_unit_test(an_early_press_waits_for_the_floor_or_the_wall),
        cmocka_unit_test(a_head_slips_past_a_corner_by_up_to_6_px),
        cmocka_unit_test(a_head_slips_to_the_nearest_edge_that_is_free),
        cmocka_unit_test(feet_are_lifted_onto_a_top_by_up_to_6_px),
        cmocka_unit_test(a_combo_ends_with_a_stop_or_a_landing_that_is_no_higher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
