/* Links: what each opens, and which the game hands out. */
#include "base/macros.h"
#include "display.h"
#include "game/screens/links.h"
#include "pair.h"
#include "store/moderation.h"

#include <string.h>

#define GAME_LINK "http://10.0.0.1:24816/play"

static void follow(const Pair *pair, AppOptions link) {
    pair->guest->link = link;
    pair_join(pair, NULL);
}

static bool is_racing(const Player *player) {
    return player_race(player) != NULL;
}

static void climb_on(Player *player, const char *course, unsigned seconds) {
    player_start(player, course);
    player_wait_until(player, is_racing);
    player_climb(player, 6, seconds);
    player_wait_for(player, "Verified by the server");
}

/* What follows the query's name in the link that was copied. */
static const char *copied(const Player *player, const char *query) {
    AUTO_FREE char *start = text_format(GAME_LINK "?%s=", query);
    assert_true(text_starts_with(player->machine->clipboard, start));
    return player->machine->clipboard + strlen(start);
}

static void assert_still_plays(Player *player) {
    player_tap(player, SCANCODE_ENTER);
    assert_screen(player, "Title");
    player_click(player, "Quick play");
    player_tap(player, SCANCODE_SPACE);
    assert_int_equal(player_race(player)->attempt.phase, RACE_RUNNING);
}

static void a_built_in_course_runs_at_the_first_key_before_the_server_answers(void **state) {
    const Pair *pair = *state;
    const char *const courses[][2] = {{"rush:42", "rush:42"}, {"Level:Cave", "level:cave"}};
    machine_start_outage(pair->guest->machine, 60000);
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        follow(pair, (AppOptions){.course_text = courses[i][0], .ghost_id = "", .room_code = ""});
        player_tap(pair->guest, SCANCODE_SPACE);
        assert_int_equal(player_race(pair->guest)->attempt.phase, RACE_RUNNING);
        assert_string_equal(player_race(pair->guest)->plan.choice.course->name, courses[i][1]);
    }
}

static void a_copied_link_races_that_run_on_its_course(void **state) {
    const Pair *pair = *state;
    climb_on(pair->host, "classic:42", 5);
    player_tap(pair->host, SCANCODE_C);
    assert_sees(pair->host, "Copied");
    follow(pair, (AppOptions){.ghost_id = copied(pair->host, "ghost")});
    player_wait_for(pair->guest, "Beat Ada");
    player_photograph(pair->guest, "ghost-link");
    player_tap(pair->guest, SCANCODE_SPACE);
    const Race *race = player_race(pair->guest);
    assert_int_equal(race->attempt.phase, RACE_RUNNING);
    assert_int_equal(race->attempt.purpose, RUN_OPEN);
    assert_true(blob_equal(race->recorded.ghosts[0]->run->bytes,
                           player_race(pair->host)->attempt.run->bytes));
}

static void a_link_watches_a_live_run_and_leads_to_its_course(void **state) {
    const Pair *pair = *state;
    player_start(pair->host, "classic:42");
    player_wait_until(pair->host, is_racing);
    pair->host->services->ui->settings->look = LOOK_WIZARD;
    world_wait(pair->world, 2000);
    player_begin_climb(pair->host, 6, 30);
    follow(pair, (AppOptions){.course_text = "classic:42", .watch = "Ada"});
    player_wait_for(pair->guest, "Watching Ada");
    assert_true(player_sees_hat(pair->guest, LOOK_WIZARD));
    player_photograph(pair->guest, "watch-link");
    player_tap(pair->guest, SCANCODE_ENTER);
    assert_string_equal(player_race(pair->guest)->plan.choice.course->name, "classic:42");
    player_end_climb(pair->host);

    follow(pair, (AppOptions){.course_text = "rush:", .watch = ""});
    player_wait_for(pair->guest, "That link is broken");
    player_tap(pair->guest, SCANCODE_ENTER);
    player_wait_for(pair->guest, "Quick play");
}

static void no_offer_comes_between_a_link_and_its_race(void **state) {
    const Pair *pair = *state;
    climb_on(pair->host, "classic:42", 3);
    player_tap(pair->host, SCANCODE_C);
    climb_on(pair->guest, "classic:43", 3);
    follow(pair, (AppOptions){.ghost_id = copied(pair->host, "ghost")});
    player_wait_for(pair->guest, "Beat Ada");
    player_tap(pair->guest, SCANCODE_ESCAPE);
    player_wait_for(pair->guest, "Bring your bests?");
}

static void a_removed_runs_link_says_so(void **state) {
    const Pair *pair = *state;
    player_set_display(pair->host, DISPLAY_PORTRAIT);
    climb_on(pair->host, "classic:42", 3);
    player_tap(pair->host, SCANCODE_C);
    assert_legible(pair->host, "copied");
    StoreAct removal = {.kind = ACT_REMOVE};
    assert_true(run_id_parse(&removal.run, copied(pair->host, "ghost"), NULL));
    assert_true(store_moderate(pair->host->machine->solo->server.store, &removal, NULL));
    follow(pair, (AppOptions){.ghost_id = copied(pair->host, "ghost")});
    player_wait_for(pair->guest, "may have been removed");
    player_photograph(pair->guest, "removed");
    assert_still_plays(pair->guest);
}

static void a_dailys_ghost_is_raced_on_the_daily_only_while_that_is_open(void **state) {
    const Pair *pair = *state;
    climb_on(pair->host, "daily", 5);
    player_click(pair->host, "Copy result");
    AppOptions link = {.ghost_id = strrchr(pair->host->machine->clipboard, '=') + 1};
    follow(pair, link);
    player_wait_for(pair->guest, "DAILY · LIVE");

    pair->world->clock.unix_ms += 24 * 60 * 60 * 1000;
    follow(pair, link);
    player_wait_for(pair->guest, "Beat Ada");
    assert_int_equal(player_race(pair->guest)->attempt.purpose, RUN_OPEN);
}

static void a_run_that_is_no_best_shares_the_best(void **state) {
    Player *host = ((Pair *)*state)->host;
    climb_on(host, "classic:42", 8);
    player_tap(host, SCANCODE_C);
    AUTO_FREE char *best = text_copy(copied(host, "ghost"));
    host->machine->clipboard[0] = '\0';
    player_tap(host, SCANCODE_R);
    player_climb(host, 6, 2);
    player_wait_for(host, "Your best still stands");
    player_tap(host, SCANCODE_C);
    assert_sees(host, "Only bests are kept");
    assert_string_equal(copied(host, "ghost"), best);
}

static void a_run_has_no_link_until_it_is_stored(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    pair_join(pair, "classic:42");
    world_wait(pair->world, 1000);
    machine_start_outage(guest->machine, 60000);
    player_climb(guest, 6, 3);
    player_tap(guest, SCANCODE_C);
    assert_sees(guest, "once the server has stored it");
    assert_string_equal(guest->machine->clipboard, "");
    player_wait_for(guest, "Verified by the server");
    player_tap(guest, SCANCODE_C);
    assert_int_equal(strlen(copied(guest, "ghost")), 2 * RUN_ID_SIZE);
}

static void solo_play_and_a_server_with_no_site_say_why_there_is_no_link(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    climb_on(guest, "classic:42", 3);
    player_tap(guest, SCANCODE_C);
    assert_sees(guest, "No friend can reach a solo game");

    core_server_start(&world_add_server(pair->world, "club.test:4000")->server);
    guest->command.server = "club.test:4000";
    climb_on(guest, "classic:43", 3);
    player_tap(guest, SCANCODE_C);
    assert_sees(guest, "no site that a friend could open");
    assert_string_equal(guest->machine->clipboard, "");
}

static void a_rooms_link_enters_it_though_the_first_attempt_to_connect_fails(void **state) {
    const Pair *pair = *state;
    player_click(pair->host, "Create a room");
    player_click(pair->host, "This week's classic");
    player_wait_for(pair->host, GAME_LINK "?room=");
    player_click(pair->host, "Copy link");
    machine_start_outage(pair->guest->machine, 7000);
    follow(pair, (AppOptions){.room_code = copied(pair->host, "room")});
    player_wait_for(pair->guest, "Ada (host)");
    assert_sees(pair->guest, pair->host->machine->clipboard);
    const Display displays[] = {DISPLAY_PORTRAIT, DISPLAY_LANDSCAPE, DISPLAY_LAPTOP};
    for (size_t i = 0; i < COUNT_OF(displays); i++) {
        player_set_display(pair->guest, displays[i]);
        assert_legible(pair->guest, "room-link");
    }
    player_click(pair->guest, "Leave");
    player_wait_for(pair->guest, "Quick play");
}

static void a_link_that_leads_nowhere_is_explained_and_the_game_plays(void **state) {
    const Pair *pair = *state;
    AUTO_FREE char *endless = g_strnfill(5000, 'x');
    const struct {
        AppOptions link;
        const char *words;
    } cases[] = {
        {{.course_text = "hike:1"}, "“hike:1” is not a course"},
        {{.course_text = "level:/etc/a.tmj"}, "is not a course"},
        {{.course_text = "rush:\xff\n"}, "is not a course"},
        {{.course_text = endless}, "That link is broken"},
        {{.course_text = "rush:1@99"}, "rules version 99"},
        {{.course_text = "level:nowhere"}, "does not have that level"},
        {{.course_text = "daily:2999-01-01"}, "has not opened"},
        {{.ghost_id = "5c1e"}, "“5c1e” is not a run's id"},
        {{.ghost_id = "00000000000000000000000000000000"}, "may have been removed"},
        {{.room_code = "ZZZZZ"}, "may have closed"},
        {{.room_code = endless}, "may have closed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        follow(pair, cases[i].link);
        player_wait_for(pair->guest, cases[i].words);
        world_wait(pair->world, 10000);
        assert_sees(pair->guest, cases[i].words);
        assert_still_plays(pair->guest);
    }
}

static void the_hosting_screen_shows_and_copies_the_link(void **state) {
    Player *host = ((Pair *)*state)->host;
    assert_sees(host, GAME_LINK);
    assert_string_equal(host->frame.invitation, GAME_LINK);
    player_photograph(host, "hosting");
    player_click(host, "Copy the link");
    assert_string_equal(host->machine->clipboard, GAME_LINK);
    player_click(host, "Stop hosting");
    player_wait_for(host, "PLAYING SOLO");
    assert_null(host->frame.invitation);
}

static void a_desktop_takes_links_in_place_of_an_address_and_a_code(void **state) {
    const Pair *pair = *state;
    player_click(pair->host, "Create a room");
    player_click(pair->host, "This week's classic");
    player_wait_for(pair->host, GAME_LINK "?room=");
    player_click(pair->host, "Copy link");
    player_start(pair->guest, NULL);
    player_click(pair->guest, "Race friends");
    player_click(pair->guest, "Join a server");
    player_type(pair->guest, pair->host->machine->clipboard);
    assert_string_equal(pair->guest->services->profile->settings.server, "10.0.0.1:24816");
    player_wait_for(pair->guest, "Connected to");
    player_click(pair->guest, "Join a room");
    player_type(pair->guest, pair->host->machine->clipboard);
    player_wait_for(pair->guest, "Ada (host)");
}

static void a_proxys_port_is_not_taken_for_the_games(void **state) {
    Ui *ui = ((Pair *)*state)->host->services->ui;
    const char *const cases[][2] = {
        {"http://club.test:4000/play?room=BCDFG", "club.test:4000"},
        {" http://club.test:4000\r\n", "club.test:4000"},
        {"https://club.test:8443/play", "club.test:24816"},
        {"http://club.test:8080/climb/play?room=BCDFG", "club.test:24816"},
        {"http://club.test/play", "club.test:24816"},
        {"https://club.test:8443/climb/play?room=BCDFG#udp=4000", "club.test:4000"},
        {"club.test:4000", "club.test:4000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(link_server_address(ui, cases[i][0]), cases[i][1]);
    }
}

static void a_link_through_a_proxy_names_an_unusual_game_port(void **state) {
    const Pair *pair = *state;
    CoreServer *server = &world_add_server(pair->world, "club.test:4000")->server;
    server->remote_site = (SiteAddress){"https://club.test:8443/climb", .game_port = 4000};
    core_server_start(server);
    Player *host = pair->host;
    host->command = (CommandLine){.name = "Ada", .server = "club.test:4000"};
    player_start(host, NULL);
    player_wait_for(host, "Ada · on ");
    player_click(host, "Race friends");
    player_click(host, "Create a room");
    player_click(host, "This week's classic");
    player_wait_for(host, "#udp=4000");
    player_click(host, "Copy link");
    player_start(pair->guest, NULL);
    player_click(pair->guest, "Race friends");
    player_click(pair->guest, "Join a server");
    player_type(pair->guest, host->machine->clipboard);
    player_wait_for(pair->guest, "Connected to");
    player_click(pair->guest, "Join a room");
    player_type(pair->guest, host->machine->clipboard);
    player_wait_for(pair->guest, "Ada (host)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(a_built_in_course_runs_at_the_first_key_before_the_server_answers),
        PAIR_TEST(a_copied_link_races_that_run_on_its_course),
        PAIR_TEST(a_link_watches_a_live_run_and_leads_to_its_course),
        PAIR_TEST(no_offer_comes_between_a_link_and_its_race),
        PAIR_TEST(a_removed_runs_link_says_so),
        PAIR_TEST(a_dailys_ghost_is_raced_on_the_daily_only_while_that_is_open),
        PAIR_TEST(a_run_that_is_no_best_shares_the_best),
        PAIR_TEST(a_run_has_no_link_until_it_is_stored),
        PAIR_TEST(solo_play_and_a_server_with_no_site_say_why_there_is_no_link),
        PAIR_TEST(a_rooms_link_enters_it_though_the_first_attempt_to_connect_fails),
        PAIR_TEST(a_link_that_leads_nowhere_is_explained_and_the_game_plays),
        PAIR_TEST(the_hosting_screen_shows_and_copies_the_link),
        PAIR_TEST(a_proxys_port_is_not_taken_for_the_games),
        PAIR_TEST(a_link_through_a_proxy_names_an_unusual_game_port),
        PAIR_TEST(a_desktop_takes_links_in_place_of_an_address_and_a_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
