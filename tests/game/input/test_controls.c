#include "game/input/controls.h"
#include "support/check.h"

#include <glib.h>

typedef struct {
    Controls controls;
    Settings settings;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = g_new0(Fixture, 1);
    fixture->settings = settings_default();
    fixture->controls.settings = &fixture->settings;
    return 0;
}

static int tear_down(void **state) {
    g_free(*state);
    return 0;
}

static Actions key(Controls *controls, Scancode code, bool down) {
    return controls_handle(controls, &(AppEvent){APP_EVENT_KEY, down, .key = code}, 0);
}

static Actions stick(Controls *controls, int32_t pad, int32_t x) {
    return controls_handle(controls, &(AppEvent){APP_EVENT_PAD_STICK, .pad = pad, .x = x}, 0);
}

static void a_tap_within_one_frame_reaches_a_tick(void **state) {
    key(*state, SCANCODE_A, true);
    key(*state, SCANCODE_A, false);
    key(*state, SCANCODE_SPACE, true);
    key(*state, SCANCODE_SPACE, false);
    assert_int_equal(controls_take_keys(*state), KEYS_LEFT | KEYS_JUMP);
    assert_int_equal(controls_take_keys(*state), KEYS_NONE);
}

static void of_two_directions_held_the_newest_wins(void **state) {
    const struct {
        Scancode code;
        SimKeys keys;
    } ways[] = {{SCANCODE_LEFT, KEYS_LEFT}, {SCANCODE_RIGHT, KEYS_RIGHT}};
    for (size_t first = 0; first < 2; first++) {
        key(*state, ways[first].code, true);
        key(*state, ways[!first].code, true);
        key(*state, SCANCODE_SPACE, true);
        assert_int_equal(controls_take_keys(*state), ways[!first].keys | KEYS_JUMP);
        key(*state, SCANCODE_SPACE, false);
        assert_int_equal(controls_take_keys(*state), ways[!first].keys);
        key(*state, ways[!first].code, false);
        assert_int_equal(controls_take_keys(*state), ways[first].keys);
        key(*state, ways[first].code, false);
    }
}

static void every_press_of_jump_is_a_fresh_one_to_the_rules(void **state) {
    const Scancode jump_keys[] = {SCANCODE_SPACE, SCANCODE_W, SCANCODE_UP};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    bool down[3] = {false};
    unsigned pressed = 0;
    unsigned fresh = 0;
    SimKeys last = KEYS_NONE;
    for (int tick = 0; tick < 5000; tick++) {
        for (int events = g_rand_int_range(random, -3, 4); tick < 4900 && events > 0; events--) {
            int which = g_rand_int_range(random, 0, 3);
            down[which] = !down[which];
            pressed += down[which];
            key(*state, jump_keys[which], down[which]);
        }
        SimKeys keys = controls_take_keys(*state);
        fresh += (keys & ~last & KEYS_JUMP) != 0;
        last = keys;
    }
    assert_true(pressed > 1000);
    assert_int_equal(fresh, pressed);
}

static void a_direction_is_held_until_its_last_key_is_up(void **state) {
    key(*state, SCANCODE_D, true);
    key(*state, SCANCODE_RIGHT, true);
    controls_take_keys(*state);
    key(*state, SCANCODE_D, false);
    assert_int_equal(controls_take_keys(*state), KEYS_RIGHT);
    key(*state, SCANCODE_RIGHT, false);
    assert_int_equal(controls_take_keys(*state), KEYS_NONE);
}

static void a_pad_that_is_unplugged_lets_go_and_works_when_it_is_back(void **state) {
    stick(*state, 1, -32768);
    key(*state, SCANCODE_SPACE, true);
    assert_int_equal(controls_take_keys(*state), KEYS_LEFT | KEYS_JUMP);
    controls_handle(*state, &(AppEvent){APP_EVENT_PAD_REMOVED, .pad = 1}, 0);
    assert_int_equal(controls_take_keys(*state), KEYS_JUMP);
    stick(*state, 2, 32767);
    assert_int_equal(controls_take_keys(*state), KEYS_RIGHT | KEYS_JUMP);
}

static void a_trembling_stick_moves_a_menu_once(void **state) {
    assert_int_equal(stick(*state, 1, 5000), 0);
    assert_int_equal(stick(*state, 1, 15000), ACTION_RIGHT);
    assert_int_equal(stick(*state, 1, 13000) | stick(*state, 1, 15000), 0);
    assert_int_equal(stick(*state, 1, 0) | stick(*state, 1, 15000), ACTION_RIGHT);
}

static void a_held_arrow_repeats_after_a_delay_and_enter_never(void **state) {
    key(*state, SCANCODE_DOWN, true);
    assert_int_equal(controls_repeat(*state, 200000), 0);
    assert_int_equal(controls_repeat(*state, 500000), ACTION_DOWN);
    key(*state, SCANCODE_DOWN, false);
    key(*state, SCANCODE_ENTER, true);
    assert_int_equal(controls_repeat(*state, 900000), 0);
}

static void the_press_that_worked_a_menu_is_no_jump(void **state) {
    key(*state, SCANCODE_SPACE, true);
    controls_forget_presses(*state);
    assert_false(controls_has_keys(*state));
}

static void a_key_that_is_bound_to_jump_leaves_the_clipboard_alone(void **state) {
    Fixture *fixture = *state;
    assert_true(key(*state, SCANCODE_C, true) & ACTION_COPY);
    key(*state, SCANCODE_C, false);
    settings_bind(&fixture->settings, BINDING_JUMP, SCANCODE_C);
    assert_false(key(*state, SCANCODE_C, true) & ACTION_COPY);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_tap_within_one_frame_reaches_a_tick),
        TEST(of_two_directions_held_the_newest_wins),
        TEST(every_press_of_jump_is_a_fresh_one_to_the_rules),
        TEST(a_direction_is_held_until_its_last_key_is_up),
        TEST(a_pad_that_is_unplugged_lets_go_and_works_when_it_is_back),
        TEST(a_trembling_stick_moves_a_menu_once),
        TEST(a_held_arrow_repeats_after_a_delay_and_enter_never),
        TEST(the_press_that_worked_a_menu_is_no_jump),
        TEST(a_key_that_is_bound_to_jump_leaves_the_clipboard_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
