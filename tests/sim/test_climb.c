/* The camera, the window of platforms, the tide, the endings, and what rush's platforms do. */

#include "base/macros.h"
#include "trial.h"

#include "bot/bot.h"
#include "replay/playback.h"

#include <glib.h>

static void hover(Trial *trial, double x_px, double y_px) {
    trial_place(trial, x_px, y_px, 800 / 60.0);
    hold(trial, KEYS_NONE, 1);
}

/* Lifts the runner until the tower shows a platform of that kind, and drops it on its middle. */
static const Platform *drop_on(Trial *trial, PlatformKind kind) {
    Climb *climb = &trial->state.climb;
    uint32_t id = 0;
    for (; climb_platform(climb, id)->kind != kind; id++) {
        hover(trial, 0, (double)climb_platform(climb, id)->top / 900);
    }
    const Platform *platform = climb_platform(climb, id);
    climb->tide_change_tick = 0; /* the tide stays where it is */
    climb->tide_speed = 0;
    int32_t x = platform_x_at(platform, trial->state.tick) + platform->width / 2 - SIM_PX(16);
    trial_place(trial, x / 900.0, (double)platform->top / 900, 0);
    assert_int_equal(hold_until(trial, KEYS_NONE, EVENT_LAND), 1);
    return platform;
}

static void
the_camera_starts_at_200_and_rises_only_with_a_centre_100_above_it(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_CLASSIC, 1);
    const double cases[][2] = {{284, 200}, {285, 201}, {400, 316}, {100, 316}, {401, 317}};
    assert_px(trial.state.climb.camera_y, 200);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hover(&trial, 0, cases[i][0]);
        assert_px(trial.state.climb.camera_y, cases[i][1]);
    }
}

static void
a_fall_ends_the_run_with_the_centre_more_than_50_below_the_view(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_CLASSIC, 1);
    hover(&trial, 0, 200 - 300 - 50 - 16);
    assert_false(sim_is_over(&trial.state));
    hold(&trial, KEYS_NONE, 1);
    assert_int_equal(trial.state.end, END_FELL);

    uint64_t hash = sim_hash(&trial.state, &trial.course->sim);
    hold(&trial, KEYS_ALL, 10);
    assert_int_equal(sim_hash(&trial.state, &trial.course->sim), hash);
}

static void platforms_are_20_thick(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_CLASSIC, 1);
    trial_place(&trial, 384, -80, 400);
    hold_until(&trial, KEYS_NONE, EVENT_BUMP);
    assert_px(trial.state.body.y, -20 - 32);
}

static void the_shaft_is_800_wide(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_CLASSIC, 1);
    trial_place(&trial, 767, 0, 0);
    hold(&trial, KEYS_RIGHT, 2);
    assert_px(trial.state.body.x, 768);
}

static void height_is_the_highest_whole_pixel_that_the_feet_reached(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_level(MOVEMENT_CLIMBER, WIDE_GROUND);
    hold_until(&trial, KEYS_JUMP, EVENT_LAND);
    assert_int_equal(trial.state.height_px, TRIAL_START_PX + 96);
    assert_int_equal(trial.state.height_tick, 27); /* 96.000 there, and 96.667 on tick 29 */
}

static void any_run_ends_at_six_hours(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_CLASSIC, 1);
    hold(&trial, KEYS_NONE, UINT32_MAX);
    assert_int_equal(trial.state.tick, 6 * 3600 * 60);
    assert_int_equal(trial.state.end, END_LIMIT);
}

static void assert_window_is_right(const Climb *climb, const GArray *tower) {
    assert_in_range(climb->end - climb->first, 1, CLIMB_WINDOW - TOWER_ROW_MAX);
    assert_true(climb_platform(climb, climb->end - 1)->top >=
                climb->camera_y + to_units(300 + 200));
    assert_true(climb_platform(climb, climb->first)->top >= climb->camera_y - to_units(300));
    assert_true(climb->first == 0 || g_array_index(tower, Platform, climb->first - 1).top <
                                         climb->camera_y - to_units(300));
    const Platform *newest = &g_array_index(tower, Platform, climb->end - 1);
    assert_true(climb_platform(climb, climb->end - 1)->top == newest->top &&
                climb_platform(climb, climb->end - 1)->x == newest->x);
}

static void the_window_shows_one_tower_however_it_is_climbed(void **unused G_GNUC_UNUSED) {
    for (SimMode mode = MODE_CLASSIC; mode <= MODE_RUSH; mode++) {
        AUTO(Course) course = course_new_climb(mode, 9);
        g_autoptr(GArray) platforms = g_array_new(FALSE, FALSE, sizeof(Platform));
        for (Tower tower = tower_start(9); platforms->len < 1000;) {
            Platform row[TOWER_ROW_MAX];
            g_array_append_vals(platforms, row, tower_grow(&tower, course->sim.rules, mode, row));
        }
        for (unsigned skill = 4; skill <= 10; skill += 3) {
            AUTO(Run) run = bot_play(course, (BotStyle){skill, 0, 7200});
            Playback playback;
            playback_start(&playback, &course->sim, run->content.inputs);
            do {
                assert_window_is_right(&playback.state.climb, platforms);
            } while (playback_step(&playback, NULL));
        }
    }
}

static void
the_tide_waits_3_seconds_then_rises_until_it_reaches_the_feet(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_RUSH, 1);
    hold(&trial, KEYS_NONE, 179);
    assert_px(trial.state.climb.tide_y, -110);
    hold(&trial, KEYS_NONE, 60);
    assert_px(trial.state.climb.tide_y, -110 + 20);
    hold_until(&trial, KEYS_NONE, EVENT_END);
    assert_int_equal(trial.state.end, END_TIDE);
    assert_in_range(trial.state.climb.tide_y, 0, trial.state.climb.tide_speed - 1);
}

static void
the_tide_keeps_speeding_up_and_never_lags_100_behind_the_view(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_RUSH, 1);
    const Climb *climb = &trial.state.climb;
    int32_t speed_a_second_ago = 0;
    /* This runner rises as fast as a spring ever throws one, all the time, and is still caught. */
    while (!sim_is_over(&trial.state)) {
        hover(&trial, 0, (trial.state.tick + 1) * 800 / 60.0);
        assert_true(climb->tide_y >= climb->camera_y - to_units(300 + 100));
        if (trial.state.tick >= 180 && trial.state.tick % 60 == 0) {
            assert_true(climb->tide_speed > speed_a_second_ago);
            speed_a_second_ago = climb->tide_speed;
        }
    }
    assert_int_equal(trial.state.end, END_TIDE);
    assert_true(trial.state.tick < 10 * 60 * 60);
}

static void
a_moving_platform_swings_by_the_tick_alone_and_carries_its_rider(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_RUSH, 3);
    const Platform *platform = drop_on(&trial, PLATFORM_MOVING);
    int64_t start = trial.state.body.x;
    int64_t offset = start - platform_x_at(platform, trial.state.tick);
    for (int tick = 0; tick < 256; tick++) {
        int64_t before = trial.state.body.x;
        hold(&trial, KEYS_NONE, 1);
        assert_int_not_equal(trial.state.body.x, before);
        assert_int_equal(trial.state.body.x, platform_x_at(platform, trial.state.tick) + offset);
        assert_int_equal(pose(&trial), POSE_IDLE);
    }
    assert_int_equal(trial.state.body.x, start);
}

static void a_moving_platform_carries_nobody_out_of_the_shaft(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_RUSH, 3);
    uint32_t id = (drop_on(&trial, PLATFORM_MOVING), trial.state.body.floor);
    Platform *platform = &trial.state.climb.window[id % CLIMB_WINDOW];
    platform->x = -platform->drift * 32;
    platform->phase = (uint8_t)(192 - trial.state.tick); /* heading left, for 64 ticks more */
    trial_place(&trial, 0, (double)platform->top / 900, 0);
    hold(&trial, KEYS_NONE, 1);
    trial_place(&trial, platform_x_at(platform, trial.state.tick) / 900.0 - 12,
                (double)platform->top / 900, 0);
    hold(&trial, KEYS_NONE, 60);
    assert_true(trial.state.body.on_ground);
    assert_px(trial.state.body.x, 0);
}

static void
a_crumbling_platform_holds_for_45_ticks_and_is_back_2_seconds_later(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_RUSH, 3);
    const Platform *platform = drop_on(&trial, PLATFORM_CRUMBLING);
    uint32_t touched = trial.state.tick;
    assert_true(sim_happened(&trial.events, EVENT_CRUMBLE));
    hold(&trial, KEYS_NONE, 44);
    assert_true(trial.state.body.on_ground);
    hold(&trial, KEYS_NONE, 1);
    assert_false(trial.state.body.on_ground);
    assert_true(platform_is_gone(platform, trial.course->sim.rules, touched + 45 + 119));
    assert_false(platform_is_gone(platform, trial.course->sim.rules, touched + 45 + 120));
}

static void
a_spring_throws_at_800_and_leaves_one_jump_that_never_brakes(void **unused G_GNUC_UNUSED) {
    AUTO_CLEAR(Trial) trial = trial_climb(MODE_RUSH, 3);
    drop_on(&trial, PLATFORM_SPRING);
    assert_true(sim_happened(&trial.events, EVENT_SPRING));
    assert_speed(trial.state.body.vy, 800);
    assert_int_equal(trial.state.body.jumps_left, 1);
    hold(&trial, KEYS_JUMP, 3);
    assert_speed(trial.state.body.vy, 800 - 3 * 800 / 60.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_starts_at_200_and_rises_only_with_a_centre_100_above_it),
        cmocka_unit_test(a_fall_ends_the_run_with_the_centre_more_than_50_below_the_view),
        cmocka_unit_test(platforms_are_20_thick),
        cmocka_unit_test(the_shaft_is_800_wide),
        cmocka_unit_test(height_is_the_highest_whole_pixel_that_the_feet_reached),
        cmocka_unit_test(any_run_ends_at_six_hours),
        cmocka_unit_test(the_window_shows_one_tower_however_it_is_climbed),
        cmocka_unit_test(the_tide_waits_3_seconds_then_rises_until_it_reaches_the_feet),
        cmocka_unit_test(the_tide_keeps_speeding_up_and_never_lags_100_behind_the_view),
        cmocka_unit_test(a_moving_platform_swings_by_the_tick_alone_and_carries_its_rider),
        cmocka_unit_test(a_moving_platform_carries_nobody_out_of_the_shaft),
        cmocka_unit_test(a_crumbling_platform_holds_for_45_ticks_and_is_back_2_seconds_later),
        cmocka_unit_test(a_spring_throws_at_800_and_leaves_one_jump_that_never_brakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
