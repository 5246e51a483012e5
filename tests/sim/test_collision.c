/* Solids, one-way platforms, corners and seams. The body is a climber's, 32 px square. */

#include "trial.h"

#include <glib.h>

#define BLOCK(what)                                                                                \
    { .kind = what, 2000, 2000, 100, 100 }

static void
a_wall_stops_the_body_exactly_at_its_edge_and_is_no_landing(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, BLOCK(BOX_SOLID));
    trial_place(&trial, 1966, 2050, 0);
    hold(&trial, KEYS_RIGHT, 1);
    assert_px(trial.state.body.x, 1968);
    assert_true(trial.state.body.on_wall && sim_happened(&trial.events, EVENT_WALL));
    assert_false(trial.state.body.on_ground);
    assert_int_equal(trial.state.body.jumps_left, 0);

    trial_place(&trial, 2101, 2050, 0);
    hold(&trial, KEYS_LEFT, 1);
    assert_px(trial.state.body.x, 2100);
}

static void the_sides_of_the_world_stop_the_body(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND);
    hold(&trial, KEYS_LEFT, 400);
    assert_px(trial.state.body.x, 0);
    assert_true(trial.state.body.on_wall);
    hold(&trial, KEYS_RIGHT, 3000);
    assert_px(trial.state.body.x, TRIAL_SIDE_PX - 32);
}

static void across_a_corner_the_axis_of_least_penetration_decides(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, BLOCK(BOX_SOLID));
    /* Each move is 3.33 px right and 20 px down. This one is 2.33 in from the side, 1 from above.
     */
    trial_place(&trial, 1967, 2119, -1200);
    hold(&trial, KEYS_RIGHT, 1);
    assert_true(trial.state.body.on_ground);
    assert_px(trial.state.body.y, 2100);

    trial_place(&trial, 1967, 2115, -1200); /* 5 from above */
    hold(&trial, KEYS_RIGHT, 1);
    assert_true(trial.state.body.on_wall && !trial.state.body.on_ground);
    assert_px(trial.state.body.x, 1968);
    assert_px(trial.state.body.y, 2095);
}

static void a_body_from_above_lands_however_little_of_it_overlaps(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, BLOCK(BOX_SOLID));
    trial_place(&trial, 1968.01, 2101, -1200);
    hold(&trial, KEYS_NONE, 1);
    assert_true(trial.state.body.on_ground);
}

static void a_oneway_box_catches_only_feet_that_were_above_it(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(
        MOVEMENT_CLIMBER, WIDE_GROUND, {.kind = BOX_ONEWAY, 900, 1070, 200, 20}, BLOCK(BOX_ONEWAY));
    hold_until(&trial, KEYS_JUMP, EVENT_LAND);
    assert_px(trial.state.peak_y, 1096.667);
    assert_px(trial.state.body.y, 1090);

    trial_place(&trial, 1967, 2099.9, 0);
    hold(&trial, KEYS_RIGHT, 20);
    assert_int_equal(trial.events.happened, 0);

    trial_place(&trial, 1967, 2101, -1200); /* across its corner */
    hold(&trial, KEYS_RIGHT, 1);
    assert_true(trial.state.body.on_ground);
}

static void nothing_tunnels_through_a_box_one_pixel_thick(void **unused G_GNUC_UNUSED) {
    for (int offset = 0; offset < 20; offset++) {
        AUTO_CLEAR(Trial) trial = trial_level(
            MOVEMENT_CLIMBER, {.kind = offset % 2 ? BOX_SOLID : BOX_ONEWAY, 2000, 2000, 1, 1});
        trial_place(&trial, 1990, 2200 + offset, -1200);
        hold(&trial, KEYS_NONE, 30);
        assert_px(trial.state.body.y, 2001);
    }
}

static void a_tall_body_is_stopped_by_one_tile_at_any_height(void **unused G_GNUC_UNUSED) {
    for (int32_t y = 1000; y < 1048; y++) {
        AUTO_CLEAR(Trial) trial =
            trial_level(MOVEMENT_GROUNDED, WIDE_GROUND, {.kind = BOX_SOLID, 1100, y, 8, 8});
        hold(&trial, KEYS_RIGHT, 60);
        assert_px(trial.state.body.x, 1068);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_the_body_exactly_at_its_edge_and_is_no_landing),
        cmocka_unit_test(the_sides_of_the_world_stop_the_body),
        cmocka_unit_test(across_a_corner_the_axis_of_least_penetration_decides),
        cmocka_unit_test(a_body_from_above_lands_however_little_of_it_overlaps),
        cmocka_unit_test(a_oneway_box_catches_only_feet_that_were_above_it),
        cmocka_unit_test(nothing_tunnels_through_a_box_one_pixel_thick),
        cmocka_unit_test(a_tall_body_is_stopped_by_one_tile_at_any_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
