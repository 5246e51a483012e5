/* One player on several machines, through the screens, over links that lose and delay. */
#include "player.h"

#include <string.h>

static const char address[] = "club.example:24816";

typedef struct {
    World *world;
    WorldServer *server;
    GPtrArray *players;
} Club;

static int club_set_up(void **state) {
    Club *club = *state = g_new(Club, 1);
    club->world = world_new(1);
    club->server = world_add_server(club->world, address);
    club->players = g_ptr_array_new_with_free_func((GDestroyNotify)player_free);
    core_server_start(&club->server->server);
    return 0;
}

static int club_tear_down(void **state) {
    Club *club = *state;
    g_ptr_array_unref(club->players);
    world_free(club->world);
    g_free(club);
    return 0;
}

static const OnlineStatus *status_of(const Player *player) {
    return player->services->online->status;
}

static bool is_connected(const Player *player) {
    return status_of(player)->state == ONLINE_CONNECTED;
}

static void start(Player *player, const char *course) {
    player_start(player, course);
    player->command.name = NULL;
    player_wait_until(player, is_connected);
}

/* On the title screen. `name` may be NULL. */
static Player *arrive(Club *club, const char *name, DeviceKind kind) {
    Player *player = player_new(club->world);
    g_ptr_array_add(club->players, player);
    machine_set_weather(player->machine, (Weather){40, 20, .loss_percent = 5});
    player->machine->kind = kind;
    player->command.name = (char *)name;
    player->command.server = (char *)address;
    start(player, NULL);
    return player;
}

static void climb(Player *player, const char *course, unsigned skill, unsigned seconds) {
    start(player, course);
    player_climb(player, skill, seconds);
    player_wait_for(player, "Verified");
}

static void open_devices(Player *player) {
    player_click(player, "Settings");
    player_click(player, "Devices");
    player_wait_for(player, "There is no password");
}

/* As it is read off the screen. For g_free(). */
static char *read_code(Player *player) {
    player_wait_for(player, "become");
    const char *code = device_client_view(player->services->online->devices)->code;
    AUTO_FREE char *first_line = g_strndup(code, 14);
    assert_sees(player, first_line);
    assert_sees(player, code + strlen(code) - 9);
    assert_null(strstr(player->frame.title, first_line));
    return g_ascii_strdown(code, -1);
}

static void enter_code(Player *player, const char *code) {
    player_click(player, "Use a code");
    player_type(player, code);
}

/* Both start on the title screen, and end on that of devices. */
static void join(Player *owner, Player *newcomer) {
    open_devices(owner);
    player_click(owner, "Add a device");
    AUTO_FREE char *code = read_code(owner);
    open_devices(newcomer);
    enter_code(newcomer, code);
    player_wait_for(owner, "Your other device has joined");
    player_wait_for(newcomer, "Joined. You now play as");
    player_wait_for(newcomer, "There is no password");
    assert_null(player_sees(newcomer, "Offline"));
    assert_screen(owner, "Devices");
}

static BoardPage board_of(Player *player, const char *board) {
    OnlineQuery *query =
        queries_ask_board(player->services->online->queries, board, (AskBoard){.limit = 10});
    WORLD_UNTIL(player->machine->world, query->state == QUERY_DONE);
    BoardPage page = {.total = query->board.total, .own_rank = query->board.own_rank};
    online_query_free(query);
    return page;
}

static void a_phone_and_a_desktop_become_one_player_with_the_runs_of_both(void **state) {
    Player *desktop = arrive(*state, "Ada", DEVICE_KIND_DESKTOP);
    Player *phone = arrive(*state, "Ada on the bus", DEVICE_KIND_PHONE);
    climb(desktop, "classic:1", 6, 5);
    climb(phone, "classic:1", 8, 10);
    climb(phone, "classic:2", 8, 5);
    start(desktop, NULL);
    start(phone, NULL);
    player_wait_for(phone, "Keep your player safe");
    player_click(phone, "Not now");
    join(desktop, phone);

    assert_int_equal(board_of(phone, "classic:1").total, 1);
    assert_int_equal(board_of(desktop, "classic:2").own_rank, 1);
    start(phone, NULL);
    assert_string_equal(status_of(phone)->name, "Ada");
    assert_string_equal(phone->services->profile->settings.name, "Ada");
}

static void a_device_that_was_off_does_not_undo_a_new_name(void **state) {
    Player *desktop = arrive(*state, "Ada", DEVICE_KIND_DESKTOP);
    Player *phone = arrive(*state, NULL, DEVICE_KIND_PHONE);
    join(desktop, phone);
    player_quit(desktop);
    player_tap(phone, SCANCODE_ESCAPE);
    player_click(phone, "Name");
    player_type(phone, "Countess");
    WORLD_UNTIL(phone->machine->world, strcmp(status_of(phone)->name, "Countess") == 0);
    start(desktop, NULL);
    assert_string_equal(status_of(desktop)->name, "Countess");

    desktop->command.name = "Lovelace";
    start(desktop, NULL);
    WORLD_UNTIL(phone->machine->world, strcmp(status_of(phone)->name, "Lovelace") == 0);
}

static void a_name_that_was_chosen_offline_lasts_until_it_is_sent(void **state) {
    Player *desktop = arrive(*state, "Ada", DEVICE_KIND_DESKTOP);
    Player *phone = arrive(*state, NULL, DEVICE_KIND_PHONE);
    join(desktop, phone);
    machine_start_outage(phone->machine, 8000);
    player_start(phone, NULL);
    player_click(phone, "Settings");
    player_click(phone, "Name");
    player_type(phone, "Countess");
    start(phone, NULL);
    assert_string_equal(status_of(phone)->name, "Countess");
}

static void a_join_whose_answer_is_lost_still_holds(void **state) {
    Player *desktop = arrive(*state, "Ada", DEVICE_KIND_DESKTOP);
    Player *phone = arrive(*state, "Bo", DEVICE_KIND_PHONE);
    open_devices(desktop);
    player_click(desktop, "Add a device");
    AUTO_FREE char *code = read_code(desktop);
    open_devices(phone);
    machine_set_weather(desktop->machine, (Weather){0});
    machine_set_weather(phone->machine, (Weather){.delay_ms = 1000});
    enter_code(phone, code);
    player_wait_for(desktop, "has joined");
    machine_change_address(phone->machine);
    player_wait_for(phone, "You are Ada");
    start(phone, NULL);
    assert_string_equal(status_of(phone)->name, "Ada");
}

static void a_wrong_or_old_code_is_explained_and_can_be_mended(void **state) {
    Player *desktop = arrive(*state, "Ada", DEVICE_KIND_DESKTOP);
    Player *phone = arrive(*state, NULL, DEVICE_KIND_PHONE);
    open_devices(desktop);
    player_click(desktop, "Add a device");
    AUTO_FREE char *old = read_code(desktop);
    player_frame_after(desktop, 301 * G_USEC_PER_SEC);
    assert_sees(desktop, "That code has run out");
    player_wait_until(phone, is_connected);
    open_devices(phone);
    enter_code(phone, "abc");
    assert_sees(phone, "and this has 3");
    player_tap(phone, SCANCODE_ESCAPE);
    enter_code(phone, old);
    player_wait_for(phone, "used up or too old");

    player_click(desktop, "New code");
    AUTO_FREE char *code = read_code(desktop);
    AUTO_FREE char *mistyped = g_strdup_printf("%.8s%c", code, code[8] == 'x' ? 'y' : 'x');
    enter_code(phone, mistyped);
    player_wait_for(phone, "mistyped");
    player_click(phone, "Use a code");
    player_tap(phone, SCANCODE_BACKSPACE);
    player_type(phone, code + 8);
    player_wait_for(phone, "You now play as Ada");
}

static void a_removed_device_is_told_and_starts_afresh(void **state) {
    Player *desktop = arrive(*state, "Ada", DEVICE_KIND_DESKTOP);
    Player *phone = arrive(*state, NULL, DEVICE_KIND_PHONE);
    climb(desktop, "classic:1", 6, 5);
    start(desktop, NULL);
    join(desktop, phone);
    player_click(phone, "Your devices");
    assert_sees(phone, "Phone (this one)");
    assert_sees(phone, "Joined 2027-01-02");
    player_click(phone, "Desktop");
    player_click(phone, "Remove");
    player_wait_for(desktop, "This device was removed");
    assert_string_not_equal(status_of(desktop)->name, "Ada");
    assert_string_equal(desktop->services->profile->settings.name, "");
    assert_int_equal(board_of(desktop, "classic:1").own_rank, 0);
    assert_int_equal(board_of(phone, "classic:1").own_rank, 1);

    assert_null(player_sees(phone, "Desktop"));
    player_click(phone, "Phone");
    assert_sees(phone, "Your only device");
}

static void a_recovery_code_is_offered_once_and_brings_a_cleared_browser_back(void **state) {
    Player *browser = arrive(*state, "Ada", DEVICE_KIND_BROWSER);
    world_wait(browser->machine->world, 3000);
    assert_screen(browser, "Title");
    climb(browser, "classic:1", 6, 5);
    world_wait(browser->machine->world, 3000);
    assert_screen(browser, "Results");
    player_click(browser, "Leave");
    player_wait_for(browser, "Keep your player safe");
    player_click(browser, "Get the code");
    AUTO_FREE char *code = read_code(browser);
    player_click(browser, "OK, kept");
    assert_screen(browser, "Title");
    player_quit(browser);

    Player *cleared = arrive(*state, NULL, DEVICE_KIND_BROWSER);
    open_devices(cleared);
    enter_code(cleared, g_strdelimit(code, "-", ' '));
    player_wait_for(cleared, "You now play as Ada");
    assert_int_equal(board_of(cleared, "classic:1").own_rank, 1);
    climb(cleared, "classic:2", 6, 5);
    player_click(cleared, "Leave");
    world_wait(cleared->machine->world, 3000);
    assert_screen(cleared, "Title"); /* they have a code */
}

static void whoever_only_retries_is_asked_on_the_results_and_never_again(void **state) {
    Player *browser = arrive(*state, NULL, DEVICE_KIND_BROWSER);
    World *world = browser->machine->world;
    climb(browser, "classic:1", 6, 3);
    for (unsigned seconds = 4; seconds <= 6; seconds++) {
        player_tap(browser, SCANCODE_R);
        player_climb(browser, 6, seconds); /* which nothing interrupts */
    }
    player_wait_for(browser, "Keep your player safe");
    player_tap(browser, SCANCODE_ESCAPE);
    world_wait(world, 3000);
    assert_screen(browser, "Results");
    start(browser, NULL);
    world_wait(world, 3000);
    assert_screen(browser, "Title");
}

static void going_back_cannot_hide_a_recovery_code_that_is_on_its_way(void **state) {
    Player *player = arrive(*state, NULL, DEVICE_KIND_DESKTOP);
    open_devices(player);
    code_screen_open(app_top_screen(player->app), DEVICES_MAKE_RECOVERY_CODE);
    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "Back");
    assert_sees(player, "Asking the server");
    player_wait_for(player, "Write it down");
    player_tap(player, SCANCODE_ESCAPE);
    assert_screen(player, "Devices");
}

static void skipping_the_lesson_brings_no_question(void **state) {
    Player *player = arrive(*state, NULL, DEVICE_KIND_BROWSER);
    player_click(player, "Take the lesson");
    player_tap(player, SCANCODE_SPACE);
    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "Skip the lesson");
    player_idle(player, 120);
    assert_screen(player, "Title");
}

static void a_desktop_is_not_offered_a_recovery_code(void **state) {
    Player *desktop = arrive(*state, NULL, DEVICE_KIND_DESKTOP);
    climb(desktop, "classic:1", 6, 3);
    player_click(desktop, "Leave");
    world_wait(desktop->machine->world, 3000);
    assert_screen(desktop, "Title");
}

static void without_a_connection_no_code_is_promised(void **state) {
    Club *club = *state;
    Player *phone = arrive(club, NULL, DEVICE_KIND_PHONE);
    open_devices(phone);
    world_kill_server(club->world, club->server);
    player_click(phone, "Recovery code");
    player_wait_for(phone, "No code: the connection was lost");
    core_server_start(&club->server->server);
    player_wait_until(phone, is_connected);
    player_click(phone, "New code");
    g_free(read_code(phone));
}

#define CLUB_TEST(name) cmocka_unit_test_setup_teardown(name, club_set_up, club_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CLUB_TEST(a_phone_and_a_desktop_become_one_player_with_the_runs_of_both),
        CLUB_TEST(a_device_that_was_off_does_not_undo_a_new_name),
        CLUB_TEST(a_name_that_was_chosen_offline_lasts_until_it_is_sent),
        CLUB_TEST(a_join_whose_answer_is_lost_still_holds),
        CLUB_TEST(a_wrong_or_old_code_is_explained_and_can_be_mended),
        CLUB_TEST(a_removed_device_is_told_and_starts_afresh),
        CLUB_TEST(a_recovery_code_is_offered_once_and_brings_a_cleared_browser_back),
        CLUB_TEST(whoever_only_retries_is_asked_on_the_results_and_never_again),
        CLUB_TEST(going_back_cannot_hide_a_recovery_code_that_is_on_its_way),
        CLUB_TEST(skipping_the_lesson_brings_no_question),
        CLUB_TEST(a_desktop_is_not_offered_a_recovery_code),
        CLUB_TEST(without_a_connection_no_code_is_promised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
