/* Racing and watching by finger, on displays of every shape. */
#include "display.h"
#include "pair.h"
#include "view/scene_layout.h"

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
        if (player_sees(player, "Paused")) {
            player_touch(player, "Resume");
        }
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
    player_touch(player, "Resume");
    assert_int_equal(keys_of_next_tick(player), KEYS_NONE);
}

static void turning_the_phone_pauses_a_run(void **state) {
    Player *player = *state;
    start(player, DISPLAY_PORTRAIT, "classic:5");
    player_set_display(player, DISPLAY_LANDSCAPE);
    put(player, RIGHT_THUMB, KEYS_JUMP);
    keys_of_next_tick(player);
    player_set_display(player, (Display){740, 320, .touch = true}); /* a browser's bar came back */
    assert_screen(player, "Play");
    player_set_display(player, DISPLAY_PORTRAIT);
    assert_screen(player, "Paused");
    player_set_display(player, DISPLAY_LANDSCAPE);
    player_touch(player, "Resume");
    assert_screen(player, "Play");
}

static bool is_over(const Player *player) {
    return player_race(player)->attempt.phase == RACE_OVER;
}

static void results_wait_for_a_drumming_thumb_to_rest(void **state) {
    Player *player = *state;
    start(player, DISPLAY_PORTRAIT, "classic:5");
    put(player, LEFT_THUMB, KEYS_LEFT);
    player_wait_until(player, is_over);
    for (int taps = 0; taps < 8; taps++) {
        put(player, RIGHT_THUMB, KEYS_JUMP);
        lift(player, RIGHT_THUMB);
        player_idle(player, 10);
    }
    assert_screen(player, "Play");
    player_idle(player, 20);
    lift(player, LEFT_THUMB);
    player_idle(player, 1);
    assert_screen(player, "Results");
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
    assert_legible(player, "start");
    player_set_display(player, (Display){740, 360, .touch = false});
    assert_true(sees_key_hints(player));
    assert_legible(player, "start");

    player_set_display(player, DISPLAY_TABLET);
    assert_false(sees_key_hints(player));
    assert_sees(player, "Retry");
    player_key(player, SCANCODE_RIGHT, true);
    assert_int_equal(keys_of_next_tick(player), KEYS_RIGHT);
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

static void assert_tick(Player *player, uint32_t tick) {
    AUTO_FREE char *text = text_format("tick %u", tick);
    assert_sees(player, text);
    assert_string_equal(draw_text_of(player->picture, player_sees(player, text)), text);
}

/* Ada's run, with Bo's beside it. Returns its ticks. */
static uint32_t watch(Player *player) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 5);
    AUTO(Run) run = player_bot_run(course, 8, 10, ORIGIN_PLAYED);
    AUTO(Run) other = player_bot_run(course, 3, 10, ORIGIN_PLAYED);
    AUTO_FREE char *path = player_save(player, run, "Ada.ghost");
    AUTO_FREE char *other_path = player_save(player, other, "Bo.ghost");
    player->command = (CommandLine){path, .ghosts = (char *[]){other_path, NULL}};
    player_set_display(player, DISPLAY_PORTRAIT);
    player_start(player, NULL);
    player->command = (CommandLine){0};
    return run->content.claim.ticks;
}

static void work_the_viewer(Player *player) {
    Rect clock = player_sees(player, " / ")->rect;
    float y = clock.y + 20;
    player_finger(player, LEFT_THUMB, true, canvas_fit(player->display).width / 2, y);
    player_idle(player, 1);
    assert_legible(player, "viewer");
    player_slide(player, LEFT_THUMB, 0, 0);
    player_slide(player, RIGHT_THUMB, 2000, y);
    lift(player, LEFT_THUMB);
    player_idle(player, 1);
    assert_tick(player, 0);
    player_touch(player, "›");
    player_touch(player, "›");
    player_touch(player, "‹");
    assert_tick(player, 1);
}

static void a_replay_is_scrubbed_stepped_followed_and_taken_over_by_finger(void **state) {
    Player *player = *state;
    uint32_t ticks = watch(player);
    player_touch(player, "Pause");
    on_each_display(player, work_the_viewer);

    player_touch(player, "+");
    assert_sees(player, "2×");
    player_touch(player, "–");
    player_touch(player, "–");
    assert_sees(player, "0.5×");
    assert_non_null(strstr(player->frame.title, "Ada"));
    player_touch(player, "Follow");
    assert_non_null(strstr(player->frame.title, "Bo"));
    player_touch(player, "Follow");
    player_touch_at(player, canvas_fit(player->display).width / 2,
                    player_sees(player, " / ")->rect.y);
    assert_tick(player, (ticks + 1) / 2);
    player_touch(player, "Take over");
    assert_int_equal(player_race(player)->plan.from_tick, (ticks + 1) / 2);
    assert_sees(player, "Retry");
}

static void check_watching(Player *player) {
    player_touch(player, "Next");
    assert_sees(player, "Watching Bo");
    assert_legible(player, "watching");
}

static void a_room_is_raced_and_watched_by_finger(void **state) {
    const Pair *pair = *state;
    Player *player = pair->host;
    pair_meet_in_a_room(pair);
    player_tap(player, SCANCODE_ENTER);
    player_tap(pair->guest, SCANCODE_ENTER);
    player_wait_for(player, "Jump");
    player_set_display(player, DISPLAY_PORTRAIT);
    assert_legible(player, "countdown");
    player_wait_for(player, "GO!");
    assert_legible(player, "heat");
    player_tap(pair->guest, SCANCODE_SPACE);
    put(player, RIGHT_THUMB, KEYS_JUMP);
    assert_int_equal(keys_of_next_tick(player), KEYS_JUMP);
    lift(player, RIGHT_THUMB);
    player_touch(player, "Pause");
    player_touch(player, "Give up");
    player_wait_for(player, "Watching Bo");
    on_each_display(player, check_watching);
    player_touch(player, "Standings");
    assert_screen(player, "Room");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(thumbs_hold_keys_together_and_slide_between_them),
        PLAYER_TEST(a_thumb_that_strays_or_trembles_keeps_its_key),
        PLAYER_TEST(a_key_is_held_until_its_last_finger_is_gone),
        PLAYER_TEST(a_thumb_that_is_lifted_during_a_pause_leaves_no_key_down),
        PLAYER_TEST(turning_the_phone_pauses_a_run),
        PLAYER_TEST(results_wait_for_a_drumming_thumb_to_rest),
        PLAYER_TEST(buttons_are_for_those_who_touch_and_key_hints_for_the_rest),
        PLAYER_TEST(a_race_is_legible_on_every_display),
        PLAYER_TEST(a_replay_is_scrubbed_stepped_followed_and_taken_over_by_finger),
        PAIR_TEST(a_room_is_raced_and_watched_by_finger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
