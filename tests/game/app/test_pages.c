/* Every screen on displays of every shape, and menus worked by finger. GHOSTCLIMB_PICTURES=FOLDER
 * keeps a picture of each. */
#include "bot/bot.h"
#include "display.h"
#include "pair.h"
#include "view/shapes.h"

#include <string.h>

#define ELLIPSIS "…"
#define DISPLAY_SMALL_WINDOW ((Display){360, 400, .touch = false})

static Screen *top(const Player *player) {
    return app_top_screen(player->app);
}

static Menu menu_of(const Player *player) {
    Menu menu;
    screen_lay_out(top(player), &menu);
    return menu;
}

static const MenuEntry *find_control(const Menu *menu, const char *words) {
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        if (menu_entry_is_control(entry) && text_starts_with(entry->item.label, words)) {
            return entry;
        }
    }
    return NULL;
}

static Rect rect_of(const Player *player, const char *words) {
    Menu menu = menu_of(player);
    const MenuEntry *entry = find_control(&menu, words);
    if (!entry) {
        fail_msg("%s has no \"%s\"", top(player)->type->name, words);
    }
    return entry->rect;
}

/* Over some frames, and then it rests for `rest` more before it lifts. */
static void swipe(Player *player, Rect way, unsigned rest) {
    player_finger(player, 0, true, way.x, way.y);
    for (int step = 1; step <= 5; step++) {
        player_idle(player, 1);
        player_slide(player, 0, way.x + way.w * (float)step / 5, way.y + way.h * (float)step / 5);
    }
    player_idle(player, rest);
    player_finger(player, 0, false, rect_right(way), rect_bottom(way));
    player_idle(player, 1);
}

static void drag_page(Player *player, float dy) {
    Rect body = menu_of(player).body;
    swipe(player, (Rect){body.x + 20, rect_middle_y(body), 0, dy}, 30);
}

/* Scrolls to it first, if it must. */
static void touch_entry(Player *player, const char *words) {
    Rect rect = rect_of(player, words);
    Menu menu = menu_of(player);
    if (!menu_entry_at(&menu, rect_middle_x(rect), rect_middle_y(rect)) ||
        (menu_entry_scrolls(find_control(&menu, words)) &&
         !rect_contains(menu.body, rect.x, rect_middle_y(rect)))) {
        drag_page(player, rect_middle_y(menu.body) - rect_middle_y(rect));
        rect = rect_of(player, words);
    }
    player_touch_at(player, rect.x + 20, rect_middle_y(rect));
}

static bool encloses(Rect outer, Rect inner) {
    outer = rect_inset(outer, -0.6F, -0.6F);
    return inner.x >= outer.x && inner.y >= outer.y && rect_right(inner) <= rect_right(outer) &&
           rect_bottom(inner) <= rect_bottom(outer);
}

/* Some labels have an ellipsis of their own. */
static bool was_cut(const Menu *menu, const char *text) {
    bool cut = g_str_has_suffix(text, ELLIPSIS) && strcmp(text, ELLIPSIS) != 0;
    for (const MenuEntry *entry = menu->entries; entry < menu->entries + menu->count; entry++) {
        const char *own[] = {entry->item.label, entry->item.value, entry->item.detail};
        for (size_t i = 0; i < COUNT_OF(own); i++) {
            cut &= !own[i] || !strstr(own[i], text);
        }
    }
    return cut;
}

typedef struct {
    Rect box; /* what shows of it */
    const char *text;
} ShownText;

/* An array of the texts that no dialog has dimmed. */
static ShownText *list_texts(const DrawList *list) {
    ShownText *texts = NULL;
    Rect clip = draw_bounds(list);
    for (const DrawCommand *at = list->commands; at < list->commands + list->count; at++) {
        Rect box = {at->rect.x, at->rect.y - at->rect.h / 2, at->rect.w, at->rect.h};
        bool is_shadow = at + 1 < list->commands + list->count && at[1].kind == DRAW_TEXT &&
                         at[1].text == at->text;
        if (at->kind == DRAW_CLIP) {
            clip = at->rect;
        } else if (at->kind == DRAW_FILL && encloses(at->rect, draw_bounds(list))) {
            arrfree(texts);
        } else if (at->kind == DRAW_TEXT && !is_shadow && rect_overlaps(box, clip)) {
            if (!encloses(clip, draw_bounds(list))) {
                box.h = fminf(rect_bottom(box), rect_bottom(clip)) - fmaxf(box.y, clip.y);
                box.y = fmaxf(box.y, clip.y);
            }
            arrput(texts, ((ShownText){box, draw_text_of(list, at)}));
        }
    }
    return texts;
}

static void assert_texts_are_whole(Player *player, const char *name) {
    const DrawList *list = player_draw(player);
    Menu menu = menu_of(player);
    AUTO_ARRAY ShownText *texts = list_texts(list);
    Rect safe = list->canvas.compact ? canvas_stage(&list->canvas) : draw_bounds(list);
    assert_true(arrlenu(texts) > 0);
    for (const ShownText *one = texts; one < texts + arrlenu(texts); one++) {
        if (was_cut(&menu, one->text) || !encloses(safe, one->box)) {
            fail_msg("%s: \"%s\" is cut off", name, one->text);
        }
        if (list->canvas.touch && (strstr(one->text, "Esc") || strstr(one->text, "Enter")) &&
            strcmp(top(player)->type->name, "Keys") != 0) {
            fail_msg("%s: \"%s\" names a key", name, one->text);
        }
        for (const ShownText *other = texts; other < one; other++) {
            if (rect_overlaps(one->box, other->box)) {
                fail_msg("%s: \"%s\" overlaps \"%s\"", name, one->text, other->text);
            }
        }
    }
}

static void assert_page_is_sound(Player *player, const char *name) {
    static const char *const ways_back[] = {"Back", "Leave", "Cancel", "Resume",
                                            "Stay", "No",    "OK",     "Later"};
    Menu menu = menu_of(player);
    bool has_way_back = !menu.can_go_back;
    for (size_t i = 0; i < COUNT_OF(ways_back); i++) {
        const MenuEntry *entry = find_control(&menu, ways_back[i]);
        has_way_back |= entry && (!menu_entry_scrolls(entry) || menu.cursor->scroll > 0 ||
                                  encloses(menu.body, entry->rect));
    }
    if (!has_way_back) {
        fail_msg("%s shows no way back", name);
    }
    assert_true(encloses(canvas_stage(&menu.ui->canvas), menu.panel));
    for (const MenuEntry *entry = menu.entries; entry < menu.entries + menu.count; entry++) {
        Rect reach = menu.body;
        reach.y -= menu.cursor->scroll;
        reach.h += menu.overflow;
        if (entry->rect.h > 0 &&
            !encloses(menu_entry_scrolls(entry) ? reach : menu.panel, entry->rect)) {
            fail_msg("%s: \"%s\" is out of reach", name, entry->item.label);
        }
    }
    assert_texts_are_whole(player, name);
}

/* Turns the display each way, and leaves it upright. What scrolls is also checked at its end. */
static void visit(Player *player, const char *screen, const char *name) {
    const Display displays[] = {
        DISPLAY_LAPTOP,           DISPLAY_TABLET,    DISPLAY_NOTCHED_LANDSCAPE,
        DISPLAY_NOTCHED_PORTRAIT, DISPLAY_LANDSCAPE, DISPLAY_PORTRAIT};
    assert_screen(player, screen);
    top(player)->ui->toasts.count = 0;
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        player_set_display(player, displays[i]);
        assert_legible(player, name);
        if (top(player)->type->width == 0) {
            continue;
        }
        assert_page_is_sound(player, name);
        float overflow = menu_of(player).overflow;
        if (overflow > 0 && displays[i].touch) {
            AUTO_FREE char *end = text_format("%s-end", name);
            drag_page(player, -overflow - 20);
            assert_float_equal(top(player)->cursor.scroll, overflow, 0.01);
            assert_legible(player, end);
            assert_page_is_sound(player, end);
            drag_page(player, overflow + 20);
        }
    }
    assert_screen(player, screen);
}

static void enter(Player *player, const char *words, const char *screen, const char *name) {
    touch_entry(player, words);
    player_idle(player, 10);
    visit(player, screen, name);
}

static void go_back(Player *player, const char *screen) {
    touch_entry(player, "Back");
    assert_screen(player, screen);
}

static void visit_devices(Player *player) {
    enter(player, "Devices", "Devices", "devices");
    enter(player, "Add a device", "Code", "join-code");
    go_back(player, "Devices");
    enter(player, "Recovery code", "Code", "recovery-code");
    touch_entry(player, "OK");
    enter(player, "Recovery code", "Question", "recovery-replace");
    touch_entry(player, "No");
    enter(player, "Use a code", "Typing", "use-code");
    player_type(player, "AAAA-AAAA");
    player_wait_for(player, "Not joined");
    visit(player, "Devices", "devices-wrong-code");
    enter(player, "Your devices", "Your devices", "device-list");
    enter(player, "Device", "Question", "device-remove");
    touch_entry(player, "No");
    go_back(player, "Devices");
    go_back(player, "Settings");
}

static void visit_settings(Player *player) {
    enter(player, "Settings", "Settings", "settings");
    enter(player, "Name", "Typing", "prompt");
    player_tap(player, SCANCODE_BACKSPACE);
    player_tap(player, SCANCODE_BACKSPACE);
    enter(player, "OK", "Typing", "prompt-error");
    touch_entry(player, "Cancel");
    keys_screen_open(top(player));
    visit(player, "Keys", "keys");
    go_back(player, "Settings");
    visit_devices(player);
    go_back(player, "Title");
}

static void visit_race(Player *player) {
    enter(player, "Courses", "Courses", "courses");
    enter(player, "This week's rush", "Play", "play");
    player_tap(player, SCANCODE_SPACE);
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Paused", "pause");
    touch_entry(player, "Retry");
    player_climb(player, 5, 12);
    player_wait_for(player, "Verified");
    visit(player, "Results", "results");
    enter(player, "Board", "Leaderboard", "board");
    enter(player, "Watch", "Replay", "viewer");
    player_tap(player, SCANCODE_ESCAPE);
    go_back(player, "Results");
    touch_entry(player, "Leave");
    touch_entry(player, "Seven Steps");
    AUTO(Run) run =
        player_bot_run(player_race(player)->plan.choice.course, BOT_MAX_SKILL, 60, ORIGIN_BOT);
    player_perform(player, run);
    player_wait_for(player, "Verified");
    player_idle(player, 90);
    visit(player, "Results", "results-level");
    enter(player, "Board", "Leaderboard", "board-level");
    go_back(player, "Results");
    touch_entry(player, "Leave");
    go_back(player, "Title");
}

static void visit_lists(Player *player) {
    enter(player, "My replays", "My replays", "replays");
    go_back(player, "Title");
    enter(player, "Leaderboards", "Courses", "boards");
    enter(player, "Daily climb", "Leaderboard", "board-empty");
    go_back(player, "Courses");
    enter(player, "Past dailies", "Past dailies", "dailies");
    go_back(player, "Courses");
    go_back(player, "Title");
}

static void visit_room(Player *player, Player *host) {
    enter(player, "Race friends", "Race friends", "friends");
    touch_entry(player, "Create a room");
    touch_entry(player, "This week's rush");
    player_wait_for(player, "Ready");
    visit(player, "Room", "room-alone");
    AUTO_FREE char *code = text_copy(room_client_room(player->services->online->room)->view.code);
    touch_entry(host, "Join a room");
    player_type(host, code);
    player_wait_for(player, "Ada");
    visit(player, "Room", "room");
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Question", "question");
    touch_entry(player, "Stay");
    touch_entry(player, "Ready");
    player_wait_for(player, "Not ready");
    touch_entry(host, "Ready");
    WORLD_UNTIL(player->machine->world, player_race(host));
    player_begin_climb(host, BOT_MAX_SKILL, 60);
    WORLD_UNTIL(player->machine->world,
                player_race(player) && player_race(player)->attempt.phase == RACE_RUNNING);
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Paused", "pause-room");
    touch_entry(player, "Give up");
    WORLD_UNTIL(player->machine->world, !player_race(player));
    player_idle(player, 30);
    visit(player, "Watching", "spectate");
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Room", "room-racing");
    touch_entry(player, "Leave");
    player_wait_for(player, "Create a room");
}

static void visit_offline(Player *player) {
    machine_start_outage(player->machine, 60000);
    WORLD_UNTIL(player->machine->world, player->services->online->status->state > ONLINE_CONNECTED);
    visit(player, "Race friends", "friends-offline");
    go_back(player, "Title");
    visit(player, "Title", "title-offline");
    touch_entry(player, "Leaderboards");
    touch_entry(player, "Past dailies");
    player_touch(player, "January");
    player_idle(player, 20);
    visit(player, "Waiting", "waiting");
}

static void every_screen_suits_every_display(void **state) {
    Pair *pair = *state;
    Player *player = pair->guest;
    visit(pair->host, "Race friends", "friends-hosting");
    player_set_display(player, DISPLAY_PORTRAIT);
    pair_join(pair, NULL);
    player_wait_for(player, "min left");
    visit(player, "Title", "title");
    visit_settings(player);
    visit_race(player);
    visit_lists(player);
    visit_room(player, pair->host);
    visit_offline(player);
}

static Player *start_on(void **state, Display display) {
    Player *player = *state;
    player_set_display(player, display);
    player_start(player, NULL);
    player_wait_for(player, "min left");
    return player;
}

static void a_drag_scrolls_and_chooses_nothing(void **state) {
    Player *player = start_on(state, DISPLAY_LANDSCAPE);
    touch_entry(player, "Courses");
    Rect before = rect_of(player, "Coin Run");
    swipe(player, (Rect){before.x + 20, before.y + 30, 0, -25}, 30);
    assert_screen(player, "Courses");
    assert_float_equal(rect_of(player, "Coin Run").y, before.y - 25, 1);
    swipe(player, (Rect){before.x + 20, before.y, 40, 0}, 30);
    assert_screen(player, "Courses");

    player_finger(player, 0, true, before.x + 20, before.y);
    player_send(player, (AppEvent){.kind = APP_EVENT_TOUCH_CANCEL});
    player_finger(player, 0, false, before.x + 20, before.y);
    player_idle(player, 1);
    assert_screen(player, "Courses");

    swipe(player, (Rect){before.x + 20, before.y, 4, 5}, 1);
    assert_string_equal(player_race(player)->plan.choice.course->name, "level:coins");
}

static void what_has_scrolled_under_the_title_cannot_be_touched(void **state) {
    Player *player = start_on(state, DISPLAY_PORTRAIT);
    touch_entry(player, "Courses");
    drag_page(player, -80);
    Rect hidden = rect_of(player, "This week's rush");
    player_touch_at(player, rect_middle_x(hidden), menu_of(player).body.y - 20);
    assert_screen(player, "Courses");
}

static void a_flicked_table_glides_and_takes_its_cursor_along(void **state) {
    Player *player = start_on(state, DISPLAY_PORTRAIT);
    touch_entry(player, "Leaderboards");
    touch_entry(player, "Past dailies");
    const TableView *table = &top(player)->table;
    swipe(player, (Rect){180, 600, 0, -5 * CANVAS_MIN_TARGET}, 30);
    player_idle(player, 30);
    assert_int_equal(table_view_first(table), 5);
    assert_int_equal(table->cursor, 5);

    swipe(player, (Rect){180, 600, 0, -5 * CANVAS_MIN_TARGET}, 0);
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
    touch_entry(player, "Settings");
    Rect track = widget_slider_track(rect_of(player, "Volume"));
    swipe(player, (Rect){rect_right(track), track.y, -track.w * 0.75F, 30}, 1);
    assert_int_equal(settings->volume, 25);
    swipe(player, (Rect){rect_right(track), track.y, 0, -60}, 30);
    assert_int_equal(settings->volume, 25);
    player_touch_at(player, rect_middle_x(track), track.y);
    assert_int_equal(settings->volume, 50);

    settings->crowd = 50;
    touch_entry(player, "Crowd");
    assert_int_equal(settings->crowd, 100);
    Rect value = player_sees(player, "100 ghosts")->rect;
    player_touch_at(player, value.x - 14, value.y);
    assert_int_equal(settings->crowd, 50);
}

static void a_prompt_stays_clear_of_a_phones_keyboard(void **state) {
    Player *player = start_on(state, DISPLAY_LANDSCAPE);
    touch_entry(player, "Settings");
    touch_entry(player, "Name");
    assert_true(player->frame.typing); /* in the very frame in which the finger lifted */
    const float keyboard_top = 360 * 0.4F;
    assert_true(rect_bottom(player->frame.text_field) < keyboard_top);
    assert_true(rect_bottom(rect_of(player, "OK")) < keyboard_top);
    assert_true(rect_bottom(rect_of(player, "Cancel")) < keyboard_top);
    assert_true(player_sees(player, "Others see it")->rect.y < keyboard_top);
    player_send(player, (AppEvent){APP_EVENT_TEXT, .text = "Zoë"});
    touch_entry(player, "OK");
    assert_string_equal(player->services->profile->settings.name, "Zoë");
}

static void retry_is_under_the_thumb_but_not_under_the_last_jumps(void **state) {
    Player *player = start_on(state, DISPLAY_PORTRAIT);
    touch_entry(player, "Quick play");
    player_begin_climb(player, 5, 1);
    WORLD_UNTIL(player->machine->world, strcmp(top(player)->type->name, "Results") == 0);
    Rect retry = rect_of(player, "Retry");
    player_finger(player, 0, true, rect_middle_x(retry), rect_middle_y(retry));
    player_idle(player, 60);
    player_finger(player, 0, false, rect_middle_x(retry), rect_middle_y(retry));
    player_idle(player, 1);
    assert_screen(player, "Results");
    retry = rect_of(player, "Retry");
    assert_true(rect_contains(retry, 320, 700) && rect_contains(retry, 40, 700));
    player_set_display(player, DISPLAY_LANDSCAPE);
    assert_true(rect_contains(rect_of(player, "Retry"), 700, 320));
    player_touch_at(player, 700, 320);
    assert_int_equal(player_race(player)->attempt.phase, RACE_READY);
}

/* Goes once round the page. */
static void assert_key_reaches_all(Player *player, Scancode key) {
    Menu menu = menu_of(player);
    uint64_t unreached = 0;
    for (size_t i = 0; i < menu.count; i++) {
        bool enabled =
            menu_entry_is_control(&menu.entries[i]) && !(menu.entries[i].flags & WIDGET_DISABLED);
        unreached |= (uint64_t)enabled << i;
    }
    for (size_t i = 0; i < menu.count; i++) {
        player_tap(player, key);
        menu = menu_of(player);
        const MenuEntry *focus = menu_focused(&menu);
        assert_true(encloses(menu_entry_scrolls(focus) ? menu.body : menu.panel, focus->rect));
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
        screens[i](top(player));
        assert_true(menu_of(player).overflow > 0);
        assert_key_reaches_all(player, SCANCODE_DOWN);
        assert_key_reaches_all(player, SCANCODE_UP);
        assert_sees(player, "Esc");
        player_tap(player, SCANCODE_ESCAPE);
    }
    replays_screen_open(top(player));
    assert_key_reaches_all(player, SCANCODE_RIGHT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(every_screen_suits_every_display),
        PLAYER_TEST(a_drag_scrolls_and_chooses_nothing),
        PLAYER_TEST(what_has_scrolled_under_the_title_cannot_be_touched),
        PLAYER_TEST(a_flicked_table_glides_and_takes_its_cursor_along),
        PLAYER_TEST(a_finger_sets_sliders_and_steps_both_ways),
        PLAYER_TEST(a_prompt_stays_clear_of_a_phones_keyboard),
        PLAYER_TEST(retry_is_under_the_thumb_but_not_under_the_last_jumps),
        PLAYER_TEST(keys_reach_every_entry_of_a_small_window_and_keep_it_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
