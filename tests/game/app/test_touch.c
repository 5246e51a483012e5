/* Racing and watching by finger, on displays of every shape. */
#include "display.h"
#include "view/scene_layout.h"
#include "view/shapes.h"

#include <string.h>

enum {
    LEFT_THUMB = 7,
    RIGHT_THUMB = 8,
    THIRD_FINGER = 9
};

static void on_each_display(Player *player, void (*check)(Player *player)) {
    const Display displays[] = {DISPLAY_PORTRAIT,
                                DISPLAY_LANDSCAPE,
                                DISPLAY_NOTCHED_PORTRAIT,
                                DISPLAY_NOTCHED_LANDSCAPE,
                                DISPLAY_TABLET,
                                {320, 520, .touch = true},
                                {640, 280, .touch = true},
                                {768, 1024, .touch = true},
                                {1024, 768, .touch = true}};
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        player_set_display(player, displays[i]);
        check(player);
    }
}

static void start(Player *player, Display display, const char *course) {
    player_set_display(player, display);
    player_start(player, course);
    player_idle(player, 30);
}

static SceneLayout layout_of(const Player *player) {
    Canvas canvas = canvas_fit(player->display);
    return scene_layout(&canvas);
}

static Rect button_of(const Player *player, SimKeys key) {
    SceneLayout layout = layout_of(player);
    Rect half = layout.left_thumb;
    half.w /= 2;
    half.x += key == KEYS_RIGHT ? half.w : 0;
    return key == KEYS_JUMP ? layout.right_thumb : half;
}

static void put(Player *player, int32_t finger, SimKeys key) {
    Rect button = button_of(player, key);
    player_finger(player, finger, true, rect_middle_x(button), rect_middle_y(button));
}

static void slide(Player *player, int32_t finger, SimKeys key) {
    Rect button = button_of(player, key);
    player_slide(player, finger, rect_middle_x(button), rect_middle_y(button));
}

static void lift(Player *player, int32_t finger) {
    player_finger(player, finger, false, 0, 0);
}

static SimKeys keys_of_next_tick(Player *player) {
    uint32_t tick = race_scene(player_race(player)).state->tick;
    for (int frames = 0; race_scene(player_race(player)).state->tick == tick; frames++) {
        assert_true(frames < 3);
        player_idle(player, 1);
    }
    return race_scene(player_race(player)).state->body.keys;
}

static void play_with_two_thumbs(Player *player) {
    player_touch(player, "Retry");
    assert_int_equal(player_race(player)->attempt.phase, RACE_READY);
    put(player, LEFT_THUMB, KEYS_LEFT);
    assert_int_equal(keys_of_next_tick(player), KEYS_LEFT);
    put(player, RIGHT_THUMB, KEYS_JUMP);
    assert_int_equal(keys_of_next_tick(player), KEYS_LEFT | KEYS_JUMP);
    slide(player, LEFT_THUMB, KEYS_RIGHT);
    assert_int_equal(keys_of_next_tick(player), KEYS_RIGHT | KEYS_JUMP);
    lift(player, RIGHT_THUMB);
    assert_int_equal(keys_of_next_tick(player), KEYS_RIGHT);
    slide(player, LEFT_THUMB, KEYS_JUMP);
    assert_int_equal(keys_of_next_tick(player), KEYS_JUMP);
    lift(player, LEFT_THUMB);
    assert_int_equal(keys_of_next_tick(player), KEYS_NONE);
}

static void thumbs_hold_keys_together_and_slide_between_them(void **state) {
    start(*state, DISPLAY_PORTRAIT, "classic:5");
    on_each_display(*state, play_with_two_thumbs);
}

static void a_thumb_that_strays_or_trembles_keeps_its_key(void **state) {
    Player *player = *state;
    start(player, DISPLAY_LANDSCAPE, "classic:5");
    Rect left = button_of(player, KEYS_LEFT);
    put(player, LEFT_THUMB, KEYS_LEFT);
    player_slide(player, LEFT_THUMB, rect_right(left) + 2, left.y);
    assert_int_equal(keys_of_next_tick(player), KEYS_LEFT);
    player_slide(player, LEFT_THUMB, -20, 0);
    assert_int_equal(keys_of_next_tick(player), KEYS_LEFT);

    put(player, RIGHT_THUMB, KEYS_JUMP);
    Rect retry = layout_of(player).retry;
    player_slide(player, RIGHT_THUMB, rect_middle_x(retry), rect_middle_y(retry));
    assert_int_equal(keys_of_next_tick(player), KEYS_LEFT | KEYS_JUMP);
    assert_int_equal(player_race(player)->retries, 0);
}

static void a_key_is_held_until_its_last_finger_is_gone(void **state) {
    Player *player = *state;
    start(player, DISPLAY_PORTRAIT, "classic:5");
    put(player, LEFT_THUMB, KEYS_RIGHT);
    put(player, THIRD_FINGER, KEYS_RIGHT);
    keys_of_next_tick(player);
    lift(player, LEFT_THUMB);
    assert_int_equal(keys_of_next_tick(player), KEYS_RIGHT);
    player_send(player, (AppEvent){APP_EVENT_TOUCH_CANCEL, .finger = THIRD_FINGER});
    assert_int_equal(keys_of_next_tick(player), KEYS_NONE);

    put(player, RIGHT_THUMB, KEYS_JUMP);
    lift(player, RIGHT_THUMB);
    assert_int_equal(keys_of_next_tick(player), KEYS_JUMP); /* no tap is too short */
    assert_int_equal(keys_of_next_tick(player), KEYS_NONE);
}

static void a_thumb_that_is_lifted_during_a_pause_leaves_no_key_down(void **state) {
    Player *player = *state;
    start(player, DISPLAY_PORTRAIT, "classic:5");
    put(player, LEFT_THUMB, KEYS_LEFT);
    keys_of_next_tick(player);
    player_touch(player, "Pause");
    assert_screen(player, "Paused");
    lift(player, LEFT_THUMB);
    player_tap(player, SCANCODE_ENTER);
    assert_int_equal(keys_of_next_tick(player), KEYS_NONE);
}

static bool sees_key_hints(Player *player) {
    return player_sees(player, "Space") != NULL;
}

static void buttons_are_for_those_who_touch_and_key_hints_for_the_rest(void **state) {
    Player *player = *state;
    start(player, DISPLAY_LAPTOP, "classic:5");
    assert_true(sees_key_hints(player));
    assert_null(player_sees(player, "Retry"));
    assert_legible(player, "start");
    player_set_display(player, (Display){400, 600, .touch = false});
    assert_null(player_sees(player, "Retry"));

    player_set_display(player, DISPLAY_TABLET);
    assert_false(sees_key_hints(player));
    assert_sees(player, "Retry");
    player_key(player, SCANCODE_RIGHT, true);
    assert_int_equal(keys_of_next_tick(player), KEYS_RIGHT);
    assert_true(sees_key_hints(player));
    assert_null(player_sees(player, "Retry"));
    put(player, RIGHT_THUMB, KEYS_JUMP);
    assert_int_equal(keys_of_next_tick(player), KEYS_RIGHT | KEYS_JUMP);
    assert_sees(player, "Retry");
}

static void check_start(Player *player) {
    assert_sees(player, "Move to start");
    assert_legible(player, player_race(player)->plan.choice.course->sim.level ? "level" : "start");
}

static void check_climb(Player *player) {
    put(player, LEFT_THUMB, KEYS_RIGHT);
    player_idle(player, 1);
    assert_legible(player, "climb");
    lift(player, LEFT_THUMB);
}

static void a_race_is_legible_on_every_display(void **state) {
    Player *player = *state;
    start(player, DISPLAY_PORTRAIT, "level:keep");
    on_each_display(player, check_start);
    start(player, DISPLAY_PORTRAIT, "rush:5");
    on_each_display(player, check_start);
    AUTO(Run) run = player_bot_run(player_race(player)->plan.choice.course, 6, 20, ORIGIN_BOT);
    player_perform(player, run);
    on_each_display(player, check_climb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(thumbs_hold_keys_together_and_slide_between_them),
        PLAYER_TEST(a_thumb_that_strays_or_trembles_keeps_its_key),
        PLAYER_TEST(a_key_is_held_until_its_last_finger_is_gone),
        PLAYER_TEST(a_thumb_that_is_lifted_during_a_pause_leaves_no_key_down),
        PLAYER_TEST(buttons_are_for_those_who_touch_and_key_hints_for_the_rest),
        PLAYER_TEST(a_race_is_legible_on_every_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
