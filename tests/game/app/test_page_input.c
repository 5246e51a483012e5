/* Pages worked by finger, and by keys in a window that is too small for them. */
#include "page_checks.h"
#include "pair.h"

#include <string.h>

#define DISPLAY_SMALL_WINDOW ((Display){360, 400, .touch = false})

static Player *start_on(void **state, Display display) {
    Player *player = *state;
    player_set_display(player, display);
    player_start(player, NULL);
    player_wait_for(player, "min left");
    return player;
}

static void a_drag_scrolls_and_chooses_nothing(void **state) {
    Player *player = start_on(state, DISPLAY_LANDSCAPE);
    player_touch_control(player, "Courses");
    Rect before = player_control_rect(player, "Kick Off");
    player_swipe(player, (Rect){before.x + 20, before.y + 30, 0, -25}, 30);
    assert_screen(player, "Courses");
    assert_float_equal(player_control_rect(player, "Kick Off").y, before.y - 25, 1);
    player_swipe(player, (Rect){before.x + 20, before.y, 40, 0}, 30);
    assert_screen(player, "Courses");

    player_finger(player, 0, true, before.x + 20, before.y);
    player_send(player, (AppEvent){.kind = APP_EVENT_TOUCH_CANCEL});
    player_finger(player, 0, false, before.x + 20, before.y);
    player_idle(player, 1);
    assert_screen(player, "Courses");

    player_swipe(player, (Rect){before.x + 20, before.y, 4, 5}, 1);
    assert_string_equal(player_race(player)->plan.choice.course->name, "level:kickoff");
}

static void what_has_scrolled_under_the_title_cannot_be_touched(void **state) {
    Player *player = start_on(state, DISPLAY_PORTRAIT);
    player_touch_control(player, "Courses");
    player_drag_page(player, -80);
    Rect hidden = player_control_rect(player, "This week's rush");
    player_touch_at(player, rect_middle_x(hidden), player_menu(player).body.y - 20);
    assert_screen(player, "Courses");
}

static void a_flicked_table_glides_and_takes_its_cursor_along(void **state) {
    Player *player = start_on(state, DISPLAY_PORTRAIT);
    player_touch_control(player, "Leaderboards");
    player_touch_control(player, "Past dailies");
    const TableView *table = &player_screen(player)->table;
    player_swipe(player, (Rect){180, 600, 0, -5 * CANVAS_MIN_TARGET}, 30);
    player_idle(player, 30);
    assert_int_equal(table_view_first(table), 5);
    assert_int_equal(table->cursor, 5);

    player_swipe(player, (Rect){180, 600, 0, -5 * CANVAS_MIN_TARGET}, 0);
    player_idle(player, 10);
    assert_in_range(table_view_first(table), 13, 40);
    assert_in_range(table->cursor, table_view_first(table), table_view_end(table) - 1);
    player_touch_at(player, 180, 300);
    size_t caught = table_view_first(table);
    player_idle(player, 30);
    assert_screen(player, "Past dailies");
    assert_int_equal(table_view_first(table), caught);
    assert_true(player->frame.sleep_ms > 0);

    player_touch_at(player, 180, 300);
    player_idle(player, 30);
    assert_screen(player, "Leaderboard");
}

static void a_finger_sets_sliders_and_steps_both_ways(void **state) {
    Player *player = start_on(state, DISPLAY_PORTRAIT);
    Settings *settings = &player->services->profile->settings;
    player_touch_control(player, "Settings");
    Rect track = widget_slider_track(player_control_rect(player, "Volume"));
    player_swipe(player, (Rect){rect_right(track), track.y, -track.w * 0.75F, 30}, 1);
    assert_int_equal(settings->volume, 25);
    player_swipe(player, (Rect){rect_right(track), track.y, 0, -60}, 30);
    assert_int_equal(settings->volume, 25);
    player_touch_at(player, rect_middle_x(track), track.y);
    assert_int_equal(settings->volume, 50);

    settings->crowd = 50;
    player_touch_control(player, "Crowd");
    assert_int_equal(settings->crowd, 100);
    Rect value = player_sees(player, "100 ghosts")->rect;
    player_touch_at(player, value.x - 14, value.y);
    assert_int_equal(settings->crowd, 50);
}

static void a_prompt_stays_clear_of_a_phones_keyboard(void **state) {
    Player *player = start_on(state, DISPLAY_LANDSCAPE);
    player_touch_control(player, "Settings");
    player_touch_control(player, "Name");
    assert_true(player->frame.typing); /* in the very frame in which the finger lifted */
    const float keyboard_top = 360 * 0.4F;
    assert_true(rect_bottom(player->frame.text_field) < keyboard_top);
    assert_true(rect_bottom(player_control_rect(player, "OK")) < keyboard_top);
    assert_true(rect_bottom(player_control_rect(player, "Cancel")) < keyboard_top);
    assert_true(player_sees(player, "Others see it")->rect.y < keyboard_top);
    player_send(player, (AppEvent){APP_EVENT_TEXT, .text = "Zoë"});
    player_touch_control(player, "OK");
    assert_string_equal(player->services->profile->settings.name, "Zoë");
}

static void retry_is_under_the_thumb_but_not_under_the_last_jumps(void **state) {
    Player *player = start_on(state, DISPLAY_PORTRAIT);
    player_touch_control(player, "Quick play");
    player_begin_climb(player, 5, 1);
    WORLD_UNTIL(player->machine->world, strcmp(player_screen(player)->type->name, "Results") == 0);
    Rect retry = player_control_rect(player, "Retry");
    player_finger(player, 0, true, rect_middle_x(retry), rect_middle_y(retry));
    player_idle(player, 60);
    player_finger(player, 0, false, rect_middle_x(retry), rect_middle_y(retry));
    player_idle(player, 1);
    assert_screen(player, "Results");
    retry = player_control_rect(player, "Retry");
    assert_true(rect_contains(retry, 320, 700) && rect_contains(retry, 40, 700));
    player_set_display(player, DISPLAY_LANDSCAPE);
    assert_true(rect_contains(player_control_rect(player, "Retry"), 700, 320));
    player_touch_at(player, 700, 320);
    assert_int_equal(player_race(player)->attempt.phase, RACE_READY);
}

/* Goes once round the page. */
static void assert_key_reaches_all(Player *player, Scancode key) {
    Menu menu = player_menu(player);
    uint64_t unreached = 0;
    for (size_t i = 0; i < menu.count; i++) {
        bool enabled =
            menu_entry_is_control(&menu.entries[i]) && !(menu.entries[i].flags & WIDGET_DISABLED);
        unreached |= (uint64_t)enabled << i;
    }
    for (size_t i = 0; i < menu.count; i++) {
        player_tap(player, key);
        menu = player_menu(player);
        const MenuEntry *focus = menu_focused(&menu);
        assert_true(rect_encloses(menu_entry_scrolls(focus) ? menu.body : menu.panel, focus->rect));
        unreached &= ~(UINT64_C(1) << (focus - menu.entries));
    }
    assert_int_equal(unreached, 0);
    assert_texts_are_whole(player, menu.title);
}

static void keys_reach_every_entry_of_a_small_window_and_keep_it_in_view(void **state) {
    Player *player = start_on(state, DISPLAY_SMALL_WINDOW);
    void (*const screens[])(Screen * asker) = {settings_screen_open, keys_screen_open,
                                               friends_screen_open};
    assert_key_reaches_all(player, SCANCODE_DOWN);
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        screens[i](player_screen(player));
        assert_true(player_menu(player).overflow > 0);
        assert_key_reaches_all(player, SCANCODE_DOWN);
        assert_key_reaches_all(player, SCANCODE_UP);
        assert_sees(player, "Esc");
        player_tap(player, SCANCODE_ESCAPE);
    }
    replays_screen_open(player_screen(player));
    assert_key_reaches_all(player, SCANCODE_RIGHT);
}

static void a_long_board_is_fetched_as_a_finger_scrolls_it(void **state) {
    const Pair *pair = *state;
    Player *player = pair->guest;
    pair_fill_board(pair, "ascent:1", PROTO_MAX_ROWS + 5);
    player_set_display(player, DISPLAY_PORTRAIT);
    pair_join(pair, NULL);
    player_touch_control(player, "Leaderboards");
    player_touch_control(player, "Type a seed");
    player_type(player, "1");
    player_wait_for(player, "P001");
    player_drag_page(player, -200 * CANVAS_MIN_TARGET);
    player_wait_for(player, "P105");
    player_touch(player, "P105");
    assert_screen(player, "Leaderboard");
    player_touch_control(player, "Race this ghost");
    player_wait_for(player, "to start");
    assert_string_equal(player_race(player)->plan.challenger->player, "P105");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(a_drag_scrolls_and_chooses_nothing),
        PLAYER_TEST(what_has_scrolled_under_the_title_cannot_be_touched),
        PLAYER_TEST(a_flicked_table_glides_and_takes_its_cursor_along),
        PLAYER_TEST(a_finger_sets_sliders_and_steps_both_ways),
        PLAYER_TEST(a_prompt_stays_clear_of_a_phones_keyboard),
        PLAYER_TEST(retry_is_under_the_thumb_but_not_under_the_last_jumps),
        PLAYER_TEST(keys_reach_every_entry_of_a_small_window_and_keep_it_in_view),
        PAIR_TEST(a_long_board_is_fetched_as_a_finger_scrolls_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
