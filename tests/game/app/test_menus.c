#include "base/macros.h"
#include "player.h"

static void start_offline(Player *player) {
    player_set_offline(player, true);
    player_start(player, NULL);
    player_wait_for(player, "OFFLINE");
}

static void push_times(Player *player, PadButton button, int times) {
    for (int i = 0; i < times; i++) {
        player_push(player, button);
    }
}

static void offline_is_said_plainly_and_the_daily_is_still_climbed(void **state) {
    Player *player = *state;
    start_offline(player);
    player_send(player, (AppEvent){APP_EVENT_POINTER_MOVE, .x = 400, .y = 300}); /* at rest */
    assert_sees(player, "Today's tower, with no board");
    player_tap(player, SCANCODE_DOWN); /* past the lesson */
    player_tap(player, SCANCODE_ENTER);
    assert_screen(player, "Play");
    assert_sees(player, "Daily climb, 2 Jan");
}

static void an_idle_menu_sleeps_and_draws_nothing(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_wait_for(player, "min left");
    assert_sees(player, "Practice");
    unsigned drawn = 0;
    unsigned slept_ms = 0;
    for (int frame = 0; frame < 20; frame++) {
        player_frame_after(player, 1000);
        drawn += player->frame.changed;
        slept_ms += player->frame.sleep_ms;
    }
    assert_in_range(drawn, 0, 3);
    assert_true(slept_ms >= 20 * 100);
}

static void a_pad_alone_reaches_each_screen_and_comes_back(void **state) {
    Player *player = *state;
    start_offline(player);
    player_push(player, PAD_DOWN); /* past the lesson */
    player_push(player, PAD_DOWN);
    const char *const screens[] = {"Courses", "Courses", "Race friends", "My replays", "Settings"};
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        player_push(player, PAD_DOWN);
        player_push(player, PAD_A);
        assert_screen(player, screens[i]);
        assert_null(player_sees(player, "Esc"));
        player_push(player, PAD_B);
        assert_screen(player, "Title");
    }
    player_push(player, PAD_DOWN);
    player_push(player, PAD_A);
    assert_true(player->frame.quit);
}

static void a_seed_can_be_typed_with_a_pad(void **state) {
    Player *player = *state;
    start_offline(player);
    player_push(player, PAD_DOWN); /* past the lesson */
    push_times(player, PAD_DOWN, 2);
    player_push(player, PAD_A);
    push_times(player, PAD_DOWN, 6);
    player_push(player, PAD_A);
    push_times(player, PAD_RIGHT, 3);
    push_times(player, PAD_A, 2);
    player_push(player, PAD_X);
    push_times(player, PAD_LEFT, 2);
    player_push(player, PAD_A);
    player_push(player, PAD_START);
    assert_string_equal(player_race(player)->plan.choice.course->name, "ascent:42");
}

static void a_bad_seed_is_explained_and_can_be_mended(void **state) {
    Player *player = *state;
    start_offline(player);
    player_click(player, "Courses");
    player_click(player, "Type a seed");
    player_type(player, "99999999999999999999");
    assert_screen(player, "Typing");
    assert_null(player_sees(player, "Any number or word"));
    player_tap(player, SCANCODE_BACKSPACE);
    player_tap(player, SCANCODE_ENTER);
    assert_sees(player, "Ascent 99999999999999999");
}

static void settings_work_by_mouse_and_last(void **state) {
    Player *player = *state;
    start_offline(player);
    player_click(player, "Settings");
    player_click(player, "Reduced motion");
    player_click(player, "Crowd");
    player_click(player, "Volume");
    player_tap(player, SCANCODE_LEFT);
    assert_int_equal(player->frame.volume_percent, settings_default().volume - 5);
    int32_t y = (int32_t)player_sees(player, "Ghost opacity")->rect.y;
    player_send(player, (AppEvent){APP_EVENT_POINTER_MOVE, .x = 500, .y = y});
    player_send(player, (AppEvent){APP_EVENT_POINTER, true, .x = 500, .y = y});
    player_send(player, (AppEvent){APP_EVENT_POINTER_MOVE, .x = 900, .y = y + 200});
    player_send(player, (AppEvent){APP_EVENT_POINTER, false, .x = 900, .y = y + 200});
    player_tap(player, SCANCODE_F11);

    player_start(player, NULL);
    const Settings *settings = player->services->ui->settings;
    assert_true(settings->reduced_motion && player->frame.fullscreen);
    assert_int_equal(settings->crowd, 10);
    assert_int_equal(settings->ghost_opacity, 100);
}

static void a_rebound_key_jumps(void **state) {
    Player *player = *state;
    start_offline(player);
    player_click(player, "Settings");
    player_click(player, "Keys");
    player_click(player, "Jump");
    player_tap(player, SCANCODE_C);
    assert_sees(player, "C, Space, W");

    player_start(player, "classic:1");
    player_tap(player, SCANCODE_UP);
    assert_int_equal(player_race(player)->attempt.phase, RACE_READY);
    player_tap(player, SCANCODE_C);
    assert_true(recorder_state(player_race(player)->attempt.recorder)->body.vy > 0);
}

static char *label_as_azerty(void *context, Scancode key) {
    (void)context;
    return text_copy(key == SCANCODE_A ? "Q" : key == SCANCODE_W ? "Z" : "");
}

static void give_key(Player *player, const char *action, Scancode key) {
    player_click(player, action);
    player_tap(player, key);
}

static void a_key_can_be_taken_from_an_action_and_no_other_moves(void **state) {
    Player *player = *state;
    start_offline(player);
    const Settings *settings = player->services->ui->settings;
    player_click(player, "Settings");
    player_click(player, "Keys and buttons");
    give_key(player, "Left", SCANCODE_A);
    assert_int_equal(settings_binding_of(settings, SCANCODE_A), BINDING_COUNT);
    give_key(player, "Jump", SCANCODE_R);
    assert_sees(player, "Retry now has no key");
    assert_int_equal(settings_binding_of(settings, SCANCODE_SPACE), BINDING_JUMP);
}

static void the_windows_size_is_remembered(void **state) {
    Player *player = *state;
    start_offline(player);
    player_send(player, (AppEvent){APP_EVENT_RESIZED, .x = 1234, .y = 700});
    player_idle(player, 1);
    player_start(player, NULL);
    assert_true(player->frame.window_width == 1234 && player->frame.window_height == 700);
}

static void a_player_whose_server_has_gone_has_a_daily_and_a_way_back_to_solo(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    text_store(player->services->ui->settings->server, SETTINGS_SERVER_SIZE, "gone.example:24816");
    profile_save_settings(player->services->profile);
    player_start(player, NULL);
    player_wait_for(player, "Go back to solo");
    player_click(player, "Daily climb");
    player_wait_for(player, "DAILY · NO BOARD");
    AUTO(Course) course = course_new_public_daily(WORLD_DAY);
    assert_true(course_equal(player_race(player)->plan.choice.course, course));

    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "Go back to solo");
    player_wait_for(player, "playing solo");
    player_start(player, NULL);
    player_wait_for(player, "playing solo");
}

static void the_chosen_replay_stays_chosen_after_a_take_over(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    for (unsigned skill = 4; skill <= 6; skill++) {
        player_start(player, "classic:42");
        player_climb(player, skill, 2);
    }
    player_start(player, NULL);
    player_click(player, "My replays");
    player_tap(player, SCANCODE_DOWN);
    const Screen *replays = app_top_screen(player->app);
    const ReplayList *list = player->services->profile->replays;
    const Replay *chosen = list->items[replays->table.cursor];
    player_tap(player, SCANCODE_V);
    player_tap(player, SCANCODE_T);
    player_tap(player, SCANCODE_SPACE);
    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "Leave");
    player_idle(player, 1);
    assert_int_equal(replay_list_count(list), 4);
    assert_ptr_equal(list->items[replays->table.cursor], chosen);
}

static void keys_are_named_as_the_keyboard_prints_them(void **state) {
    Player *player = *state;
    player->label_key = label_as_azerty;
    start_offline(player);
    player_click(player, "Settings");
    player_click(player, "Keys");
    assert_sees(player, "Q, Left");
    assert_sees(player, "Space, Z, Up");
}

static void a_new_name_reaches_the_server_and_a_refused_one_is_explained(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_wait_for(player, "playing solo");
    player_click(player, "Settings");
    player_click(player, "Name");
    player_type(player, "Zoë");
    player_tap(player, SCANCODE_ESCAPE);
    player_wait_for(player, "Zoë · playing solo");
    player_click(player, "Settings");
    player_click(player, "Name");
    player_type(player, "a\u200Bb");
    player_wait_for(player, "You are still Zoë");
}

static void an_unreadable_replay_is_marked_and_the_rest_can_be_watched(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:42");
    player_climb(player, 5, 10);
    fake_disk_add_replay(&player->machine->disk, "empty.ghost", NULL);
    start_offline(player);
    player_click(player, "My replays");
    player_click(player, "unreadable");
    player_tap(player, SCANCODE_ENTER);
    assert_screen(player, "My replays");
    player_click(player, "Classic 42");
    player_tap(player, SCANCODE_ENTER);
    assert_screen(player, "Replay");
}

static void a_rebound_button_jumps_and_the_stick_still_runs(void **state) {
    Player *player = *state;
    start_offline(player);
    player_click(player, "Settings");
    player_click(player, "Keys");
    player_click(player, "Jump");
    player_push(player, PAD_START);
    assert_sees(player, "A, B");
    player_push(player, PAD_A);
    assert_sees(player, "Press a button");
    player_push(player, PAD_RIGHT);
    assert_sees(player, "Right, A, B");

    player_start(player, "classic:1");
    const Body *body = &recorder_state(player_race(player)->attempt.recorder)->body;
    player_push(player, PAD_RIGHT);
    assert_int_equal(body->keys, KEYS_JUMP);
    player_send(player, (AppEvent){APP_EVENT_PAD_STICK, .x = 32767});
    player_idle(player, 2);
    assert_int_equal(body->keys, KEYS_RIGHT);
}

static void a_menu_key_that_is_bound_to_retry_still_works_the_pause_menu(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:1");
    settings_bind(player->services->ui->settings, BINDING_RETRY, SCANCODE_ENTER);
    player_tap(player, SCANCODE_SPACE);
    player_tap(player, SCANCODE_ESCAPE);
    player_tap(player, SCANCODE_ENTER);
    assert_screen(player, "Play");
    assert_int_equal(player_race(player)->attempt.phase, RACE_RUNNING);
    player_tap(player, SCANCODE_ENTER);
    assert_int_equal(player_race(player)->attempt.phase, RACE_READY);
}

static void replays_are_listed_by_the_word_or_the_day_of_their_tower(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:Banana@1");
    assert_sees(player, "Classic “Banana”");
    player_tap(player, SCANCODE_SPACE);
    AUTO(Course) tower = course_new_climb(MODE_RUSH, UINT64_MAX);
    play_screen_open_course(app_top_screen(player->app), (CourseChoice){tower, .day = 365});
    player_tap(player, SCANCODE_SPACE);

    player_start(player, NULL);
    player_click(player, "My replays");
    assert_sees(player, "Classic “Banana”");
    CourseSpec typed;
    assert_true(course_choice_parse(player->services, &typed, "classic:Banana", NULL));
    assert_string_equal(profile_seed_name(player->services->profile, SEED_WORD, typed.seed),
                        "Banana");
    assert_sees(player, "Rush daily, 1 Jan 1971");
}

static void a_message_leaves_a_panel_clear(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_click(player, "Courses");
    ui_say(player->services->ui, ICON_CHECK, "Hello");
    assert_true(player_sees(player, "Hello")->rect.y > VIEW_HEIGHT - WIDGET_HINTS_HEIGHT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(offline_is_said_plainly_and_the_daily_is_still_climbed),
        PLAYER_TEST(an_idle_menu_sleeps_and_draws_nothing),
        PLAYER_TEST(a_pad_alone_reaches_each_screen_and_comes_back),
        PLAYER_TEST(a_seed_can_be_typed_with_a_pad),
        PLAYER_TEST(a_bad_seed_is_explained_and_can_be_mended),
        PLAYER_TEST(settings_work_by_mouse_and_last),
        PLAYER_TEST(a_rebound_key_jumps),
        PLAYER_TEST(a_key_can_be_taken_from_an_action_and_no_other_moves),
        PLAYER_TEST(the_windows_size_is_remembered),
        PLAYER_TEST(a_player_whose_server_has_gone_has_a_daily_and_a_way_back_to_solo),
        PLAYER_TEST(the_chosen_replay_stays_chosen_after_a_take_over),
        PLAYER_TEST(keys_are_named_as_the_keyboard_prints_them),
        PLAYER_TEST(a_new_name_reaches_the_server_and_a_refused_one_is_explained),
        PLAYER_TEST(an_unreadable_replay_is_marked_and_the_rest_can_be_watched),
        PLAYER_TEST(a_rebound_button_jumps_and_the_stick_still_runs),
        PLAYER_TEST(a_menu_key_that_is_bound_to_retry_still_works_the_pause_menu),
        PLAYER_TEST(replays_are_listed_by_the_word_or_the_day_of_their_tower),
        PLAYER_TEST(a_message_leaves_a_panel_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
