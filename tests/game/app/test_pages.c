/* Every screen on displays of every shape. GHOSTCLIMB_PICTURES=FOLDER keeps a picture of each. */
#include "bot/bot.h"
#include "page_checks.h"
#include "pair.h"
#include "store/event_changes.h"

#include <string.h>

#define DISPLAY_SMALL_PORTRAIT ((Display){320, 568, .touch = true})
#define DISPLAY_SMALL_LANDSCAPE ((Display){640, 300, .touch = true})

static GHashTable *visited; /* the names of screens */

/* Turns the display each way, and leaves it upright. What scrolls is also checked at its end. */
static void visit(Player *player, const char *screen, const char *name) {
    const Display displays[] = {DISPLAY_LAPTOP,
                                DISPLAY_TABLET,
                                DISPLAY_SMALL_PORTRAIT,
                                DISPLAY_SMALL_LANDSCAPE,
                                DISPLAY_NOTCHED_LANDSCAPE,
                                DISPLAY_NOTCHED_PORTRAIT,
                                DISPLAY_LANDSCAPE,
                                DISPLAY_PORTRAIT};
    assert_screen(player, screen);
    g_hash_table_add(visited, g_strdup(screen));
    player_screen(player)->ui->toasts.count = 0;
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        player_set_display(player, displays[i]);
        assert_legible(player, name);
        if (player_screen(player)->type->width == 0) {
            continue;
        }
        assert_page_is_sound(player, name);
        float overflow = player_menu(player).overflow;
        if (overflow > 0 && displays[i].touch) {
            AUTO_FREE char *end = text_format("%s-end", name);
            player_drag_page(player, -overflow - 20);
            assert_float_equal(player_screen(player)->cursor.scroll, overflow, 0.01);
            assert_legible(player, end);
            assert_page_is_sound(player, end);
            player_drag_page(player, overflow + 20);
        }
    }
    assert_screen(player, screen);
}

static void enter(Player *player, const char *words, const char *screen, const char *name) {
    player_touch_control(player, words);
    player_idle(player, 30);
    visit(player, screen, name);
}

static void go_back(Player *player, const char *screen) {
    player_touch_control(player, "Back");
    assert_screen(player, screen);
}

static void visit_devices(Player *player) {
    enter(player, "Devices", "Devices", "devices");
    enter(player, "Add a device", "Code", "join-code");
    go_back(player, "Devices");
    enter(player, "Recovery code", "Code", "recovery-code");
    player_touch_control(player, "OK");
    enter(player, "Recovery code", "Question", "recovery-replace");
    player_touch_control(player, "No");
    enter(player, "Use a code", "Typing", "use-code");
    player_type(player, "AAAA-AAAA");
    player_wait_for(player, "Not joined");
    visit(player, "Devices", "devices-wrong-code");
    enter(player, "Your devices", "Your devices", "device-list");
    enter(player, "Device", "Question", "device-remove");
    player_touch_control(player, "No");
    go_back(player, "Devices");
    go_back(player, "Settings");
}

static void visit_settings(Player *player) {
    enter(player, "Settings", "Settings", "settings");
    enter(player, "Name", "Typing", "prompt");
    player_tap(player, SCANCODE_BACKSPACE);
    player_tap(player, SCANCODE_BACKSPACE);
    enter(player, "OK", "Typing", "prompt-error");
    player_touch_control(player, "Cancel");
    keys_screen_open(player_screen(player));
    visit(player, "Keys", "keys");
    go_back(player, "Settings");
    visit_devices(player);
    go_back(player, "Title");
}

static void visit_message(Player *player) {
    const Display displays[] = {DISPLAY_LANDSCAPE, DISPLAY_PORTRAIT};
    ui_say(player_screen(player)->ui, ICON_CHECK,
           "A message that is long enough to need a second line on a phone");
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        player_set_display(player, displays[i]);
        assert_legible(player, "results-message");
        Rect last_line = player_sees(player, "phone")->rect;
        assert_true(rect_encloses(player_menu(player).body, last_line));
    }
}

/* Nobody touches a pad's keyboard, so its keys may be small. */
static void visit_pad_keyboard(Player *player) {
    const Display displays[] = {DISPLAY_LAPTOP, DISPLAY_LANDSCAPE, DISPLAY_PORTRAIT};
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        player_set_display(player, displays[i]);
        player_push(player, PAD_DOWN);
        player_push(player, PAD_UP);
        player_photograph(player, "prompt-pad");
        assert_page_is_sound(player, "prompt-pad");
        assert_true(player_menu(player).overflow == 0); /* or what is typed could scroll away */
    }
    player_touch_at(player, 1, 1);
}

static void add_event(const Pair *pair, StoreEvent event, int opens_in_h, int closes_in_h) {
    int64_t now = clock_unix_seconds(pair->world->clock);
    event.opens_at = now + 3600LL * opens_in_h;
    event.closes_at = now + 3600LL * closes_in_h;
    StoreEventChange change = {.verb = EVENT_VERB_CREATE, .event = event, .now = now};
    assert_true(store_change_event(pair->host->machine->solo->server.store, &change, NULL));
}

static void visit_events(const Pair *pair) {
    Player *player = pair->guest;
    StoreEvent cup = {"cup",
                      "Winter Cup",
                      .live_only = true,
                      .hold = 1,
                      .course_count = 3,
                      .courses = {{.course = "classic:1@1"},
                                  {.course = "rush:2@1"},
                                  {.course = "level:steps@5f93abdb68981369"}}};
    add_event(pair, cup, 0, 50);
    add_event(pair,
              (StoreEvent){"next", "The Great Spring Sprint", .secret = true, .course_count = 1,
                           .courses = {{.course = "classic:3@1"}}},
              5, 60);
    add_event(pair, (StoreEvent){"season", "Season 1", .kind = EVENT_KIND_SEASON}, 0, 900);
    player_wait_for(player, "Ends in 2 d");
    visit(player, "Title", "title-event");
    enter(player, "Winter Cup", "Event", "event-empty");
    enter(player, "Classic 1", "Play", "play-event");
    player_climb(player, 5, 5);
    player_wait_for(player, "Winter Cup: rank 1");
    visit(player, "Results", "results-event");
    player_touch_control(player, "Leave");
    player_wait_for(player, "You are 1 of 1");
    visit(player, "Event", "event");
    enter(player, "Standings", "Standings", "standings");
    go_back(player, "Event");
    go_back(player, "Title");
    enter(player, "Events", "Events", "events");
    enter(player, "The Great", "Event", "event-secret");
    go_back(player, "Events");
    go_back(player, "Title");
}

static void visit_race(Player *player) {
    enter(player, "Courses", "Courses", "courses");
    enter(player, "Type a seed", "Typing", "prompt-seed");
    visit_pad_keyboard(player);
    player_touch_control(player, "Cancel");
    enter(player, "This week's rush", "Play", "play");
    player_tap(player, SCANCODE_SPACE);
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Paused", "pause");
    player_touch_control(player, "Retry");
    player_climb(player, 5, 12);
    player_wait_for(player, "Verified");
    visit(player, "Results", "results");
    visit_message(player);
    enter(player, "Board", "Leaderboard", "board");
    enter(player, "Watch", "Replay", "viewer");
    player_tap(player, SCANCODE_ESCAPE);
    go_back(player, "Results");
    player_touch_control(player, "Leave");
    player_touch_control(player, "Seven Steps");
    AUTO(Run) run =
        player_bot_run(player_race(player)->plan.choice.course, BOT_MAX_SKILL, 60, ORIGIN_BOT);
    player_perform(player, run);
    player_wait_for(player, "Verified");
    player_idle(player, 90);
    visit(player, "Results", "results-level");
    enter(player, "Board", "Leaderboard", "board-level");
    report_screen_open(player_screen(player), "WWWWWWWWWWWWWWWWWWWWWWWW", &(RunId){0});
    visit(player, "Report", "report");
    go_back(player, "Leaderboard");
    go_back(player, "Results");
    player_touch_control(player, "Leave");
    go_back(player, "Title");
}

static void visit_lists(Player *player) {
    enter(player, "My replays", "My replays", "replays");
    go_back(player, "Title");
    enter(player, "Progress", "Progress", "progress");
    enter(player, "Looks", "Looks", "looks");
    go_back(player, "Progress");
    go_back(player, "Title");
    enter(player, "Leaderboards", "Courses", "boards");
    enter(player, "Daily climb", "Leaderboard", "board-empty");
    go_back(player, "Courses");
    enter(player, "Past dailies", "Past dailies", "dailies");
    go_back(player, "Courses");
    go_back(player, "Title");
}

static void visit_full_room(const Pair *pair, const char *code) {
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);
    const Online *online = pair->guest->services->online;
    for (int i = 2; i < PROTO_MAX_RACERS; i++) {
        Player *other = player_new(pair->world);
        g_ptr_array_add(others, other);
        other->command.server = pair->address;
        player_start(other, NULL);
        player_wait_for(other, "min left");
        room_client_act(other->services->online->room, ROOM_JOIN, code);
    }
    WORLD_UNTIL(pair->world, room_client_room(online->room)->view.count == PROTO_MAX_RACERS);
    visit(pair->guest, "Room", "room-full");
    for (guint i = 0; i < others->len; i++) {
        room_client_act(((Player *)others->pdata[i])->services->online->room, ROOM_LEAVE, NULL);
    }
    WORLD_UNTIL(pair->world, room_client_room(online->room)->view.count == 2);
}

/* The host wins it. */
static void finish_heat(const Pair *pair) {
    const OnlineRoom *room = room_client_room(pair->host->services->online->room);
    WORLD_UNTIL(pair->world, room->view.phase == ROOM_RACING);
    player_tap(pair->host, SCANCODE_SPACE);
    player_idle(pair->host, 30);
    room_client_act(pair->host->services->online->room, ROOM_GIVE_UP, NULL);
    room_client_act(pair->guest->services->online->room, ROOM_GIVE_UP, NULL);
    WORLD_UNTIL(pair->world, room->view.phase != ROOM_RACING);
}

static void visit_room(const Pair *pair) {
    Player *player = pair->guest;
    Player *host = pair->host;
    enter(player, "Race friends", "Race friends", "friends");
    enter(player, "Open rooms", "Open rooms", "open-rooms");
    go_back(player, "Race friends");
    player_touch_control(player, "Create a room");
    player_touch_control(player, "This week's rush");
    player_wait_for(player, "Ready");
    visit(player, "Room", "room-alone");
    AUTO_FREE char *code = text_copy(room_client_room(player->services->online->room)->view.code);
    player_touch_control(host, "Join a room");
    player_type(host, code);
    player_wait_for(player, "Ada");
    visit(player, "Room", "room");
    visit_full_room(pair, code);
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Question", "question");
    player_touch_control(player, "Stay");
    player_touch_control(player, "Ready");
    player_wait_for(player, "Not ready");
    player_touch_control(host, "Ready");
    WORLD_UNTIL(player->machine->world, player_race(host));
    player_begin_climb(host, BOT_MAX_SKILL, 60);
    WORLD_UNTIL(player->machine->world,
                player_race(player) && player_race(player)->attempt.phase == RACE_RUNNING);
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Paused", "pause-room");
    player_touch_control(player, "Give up");
    WORLD_UNTIL(player->machine->world, !player_race(player));
    player_idle(player, 30);
    visit(player, "Watching", "spectate");
    player_tap(player, SCANCODE_ESCAPE);
    visit(player, "Room", "room-racing");
    for (int heat = 1; heat <= PROTO_MATCH_WINS; heat++) {
        finish_heat(pair);
        if (heat == 1) {
            player_wait_for(player, "won it");
            visit(player, "Room", "room-break");
        }
    }
    player_wait_for(player, "Rematch");
    player_idle(player, 70); /* at first it ignores late jumps */
    visit(player, "Podium", "podium");
    enter(player, "Back to the room", "Room", "room-after");
    player_touch_control(player, "Leave");
    player_wait_for(player, "Create a room");
}

static void visit_offline(Player *player) {
    machine_start_outage(player->machine, 60000);
    WORLD_UNTIL(player->machine->world, player->services->online->status->state > ONLINE_CONNECTED);
    visit(player, "Race friends", "friends-offline");
    go_back(player, "Title");
    visit(player, "Title", "title-offline");
    player_touch_control(player, "Leaderboards");
    player_touch_control(player, "Past dailies");
    player_touch(player, "January");
    player_idle(player, 20);
    visit(player, "Waiting", "waiting");
}

/* The longest question. */
static void visit_new_key(Pair *pair) {
    uint32_t ip = pair->host->machine->ip;
    player_quit(pair->guest);
    player_free(pair->host);
    pair->host = player_new(pair->world);
    pair->host->machine->ip = ip;
    pair_start_hosting(pair->host);
    pair_join(pair, NULL);
    player_wait_for(pair->guest, "key has changed");
    visit(pair->guest, "Question", "question-long");
}

/* So that a new screen cannot be forgotten here. */
static void assert_visited_all_in(const char *folder) {
    g_autoptr(GRegex) type = g_regex_new("ScreenType \\w+ = \\{\\s*\"([^\"]+)", 0, 0, NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    unsigned found = 0;
    for (const char *file; (file = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *source = NULL;
        g_autoptr(GMatchInfo) match = NULL;
        assert_true(g_file_get_contents(path, &source, NULL, NULL));
        for (g_regex_match(type, source, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            if (!g_hash_table_contains(visited, name)) {
                fail_msg("the tour does not visit \"%s\", of %s", name, file);
            }
            found++;
        }
    }
    assert_true(found > 0);
}

static void every_screen_suits_every_display(void **state) {
    Pair *pair = *state;
    Player *player = pair->guest;
    visit(pair->host, "Race friends", "friends-hosting");
    player_set_display(player, DISPLAY_PORTRAIT);
    pair_join(pair, NULL);
    player_wait_for(player, "min left");
    visit(player, "Title", "title");
    AUTO(Course) featured = course_choice_new_featured(player->services, MODE_RUSH);
    pair_fill_board(pair, featured->name, 20);
    visit_settings(player);
    visit_race(player);
    visit_lists(player);
    visit_events(pair);
    visit_room(pair);
    visit_offline(player);
    visit_new_key(pair);
    assert_visited_all_in(TESTS_DIR "/../client/game/screens");
    assert_visited_all_in(TESTS_DIR "/../client/game/ui");
}

static void save_no_file(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *name,
                         G_GNUC_UNUSED Run *run) {
    function_called();
}

static void choose_no_file(G_GNUC_UNUSED void *context) {
    function_called();
}

static void become_a_browser(Player *player) {
    GamePlatform *platform = player->platform;
    platform->network.parse_server = NULL;
    platform->export_identity = platform->import_identity = NULL;
    platform->never_quits = platform->no_fullscreen = true;
    platform->save_run = save_no_file;
    platform->choose_run = choose_no_file;
    platform->encode_qr_code = NULL;
    platform->link_base = "https://example.org/climb/";
}

static void assert_lacks(Player *player, const char *const *words) {
    for (; *words; words++) {
        if (player_sees(player, *words)) {
            fail_msg("%s has \"%s\"", player_screen(player)->type->name, *words);
        }
    }
}

static void a_browser_offers_only_what_it_can_do(void **state) {
    Pair *pair = *state;
    Player *player = pair->guest;
    player_set_display(player, DISPLAY_PORTRAIT);
    pair_join(pair, "rush:1");
    player_climb(player, 5, 3);
    player_wait_for(player, "Verified");
    become_a_browser(player);
    player_touch_control(player, "Leave");
    visit(player, "Title", "browser-title");
    assert_lacks(player, (const char *[]){"Quit", NULL});
    enter(player, "Settings", "Settings", "browser-settings");
    assert_lacks(player, (const char *[]){"Server", "Fullscreen", "Keys", NULL});
    go_back(player, "Title");
    enter(player, "Race friends", "Race friends", "browser-friends");
    assert_lacks(player, (const char *[]){"Host", "Join a server", "Leave this", NULL});
    go_back(player, "Title");
    enter(player, "My replays", "My replays", "browser-replays");
    assert_lacks(player, (const char *[]){"path", NULL});
    expect_function_call(save_no_file);
    player_touch_control(player, "Save as a file");
    expect_function_call(choose_no_file);
    player_touch_control(player, "Open a file");
}

static void with_no_server_nothing_speaks_of_one(void **state) {
    Player *player = *state;
    player->machine->lacks_network = true;
    player_set_display(player, DISPLAY_PORTRAIT);
    player_start(player, NULL);
    become_a_browser(player);
    visit(player, "Title", "static-title");
    assert_lacks(player, (const char *[]){"Leaderboards", "friends", "offline", NULL});
    enter(player, "My replays", "My replays", "static-replays");
    go_back(player, "Title");
    enter(player, "Settings", "Settings", "static-settings");
    assert_lacks(player, (const char *[]){"Devices", NULL});
    go_back(player, "Title");
    player_touch_control(player, "Quick play");
    player_climb(player, 5, 3);
    visit(player, "Results", "static-results");
    player_set_display(player, DISPLAY_LAPTOP);
    assert_lacks(player, (const char *[]){"Board", "link", "OFFLINE", NULL});
}

int main(void) {
    visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct CMUnitTest tests[] = {
        PAIR_TEST(every_screen_suits_every_display),
        PAIR_TEST(a_browser_offers_only_what_it_can_do),
        PLAYER_TEST(with_no_server_nothing_speaks_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
