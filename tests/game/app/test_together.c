#include "pair.h"

static void joining_by_address_offers_the_bests_once(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    player_start(guest, "classic:42");
    player_climb(guest, 6, 10);
    player_wait_for(guest, "Verified");
    player_click(guest, "Leave");
    player_click(guest, "Race friends");
    player_click(guest, "Join a server");
    player_type(guest, pair->address);
    player_wait_for(guest, "Bring your bests?");
    player_tap(guest, SCANCODE_ENTER);
    player_wait_for(guest, "is verified: rank 1 of 1");

    player_start(guest, NULL);
    player_wait_for(guest, "Bo · on ");
    assert_screen(guest, "Title");
}

static void a_changed_key_is_trusted_only_when_the_player_says_so(void **state) {
    Pair *pair = *state;
    Player *guest = pair->guest;
    pair_join(pair, NULL);
    player_wait_for(guest, "Bo · on ");
    player_quit(guest);
    uint32_t ip = pair->host->machine->ip;
    player_free(pair->host);
    pair->host = player_new(pair->world);
    pair->host->machine->ip = ip;
    pair_start_hosting(pair->host);

    pair_join(pair, NULL);
    player_wait_for(guest, "This server's key has changed");
    assert_sees(guest, pair->host->services->online->status->fingerprint);
    player_tap(guest, SCANCODE_ENTER);
    assert_sees(guest, "Bo · offline");
    player_click(guest, "Race friends");
    player_click(guest, "Review its new key");
    player_wait_for(guest, "Trust the new key");
    player_click(guest, "Trust the new key");
    player_wait_for(guest, "Connected to");
}

static void a_server_that_goes_during_a_run_gets_it_when_it_is_back(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    pair_join(pair, "daily");
    player_wait_for(guest, "DAILY · LIVE");
    player_tap(guest, SCANCODE_SPACE);
    player_quit(pair->host);
    player_wait_for(guest, "stopped counting for the daily");
    assert_sees(guest, "OFFLINE");
    player_climb(guest, 5, 3);
    player_click(guest, "Leave");
    assert_sees(guest, "1 to send");

    pair_start_hosting(pair->host);
    player_wait_for(guest, "is verified: rank 1 of 1");
    assert_null(player_sees(guest, "Offline: "));
}

static bool races_a_dozen(const Player *player) {
    return arrlenu(player_race(player)->recorded.ghosts) >= 12;
}

static void rivals_come_first_and_the_crowd_behind_them(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    pair_fill_board(pair, "classic:1", 12);
    pair_join(pair, "classic:1");
    guest->services->ui->settings->crowd = 50;
    const GhostSet *set = &player_race(guest)->recorded;
    player_wait_until(guest, races_a_dozen);
    unsigned kinds[GHOST_KIND_COUNT] = {0};
    for (size_t i = 0; i < arrlenu(set->ghosts); i++) {
        kinds[((RecordedGhost *)set->ghosts[i])->shown.kind]++;
    }
    assert_int_equal(kinds[GHOST_LEADER], 1);
    assert_in_range(kinds[GHOST_RIVAL], 3, 4);
    assert_int_equal(kinds[GHOST_LEADER] + kinds[GHOST_RIVAL] + kinds[GHOST_CROWD], 12);
    assert_sees(guest, "P001");
    assert_sees(guest, "P011");
}

static void ghosts_asked_for_one_course_never_reach_the_next(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    pair_fill_board(pair, "classic:1", 3);
    pair_join(pair, "classic:1");
    AUTO(Course) next = course_new_climb(MODE_CLASSIC, 2);
    play_screen_open_course(app_top_screen(guest->app), course_choice_of(next));
    player_wait_for(guest, "Diamond bot");
    assert_int_equal(arrlenu(player_race(guest)->recorded.ghosts), MEDAL_COUNT);
}

static void a_long_board_scrolls_to_its_end_and_any_row_can_be_raced_or_watched(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    pair_fill_board(pair, "ascent:1", PROTO_MAX_ROWS + 5);
    pair_join(pair, NULL);
    player_click(guest, "Leaderboards");
    player_click(guest, "Type a seed");
    player_type(guest, "1");
    player_wait_for(guest, "P001");
    player_tap(guest, SCANCODE_END);
    player_wait_for(guest, "P105");
    player_tap(guest, SCANCODE_V);
    player_wait_for(guest, "Take over");
    assert_contains(guest->frame.title, "P105");

    player_tap(guest, SCANCODE_ESCAPE);
    player_tap(guest, SCANCODE_PAGE_UP);
    player_wait_for(guest, "P095");
    player_tap(guest, SCANCODE_ENTER);
    player_wait_for(guest, "Move to start");
    assert_sees(guest, "P095");
}

static void a_late_joiner_sees_a_runner_who_is_under_way(void **state) {
    const Pair *pair = *state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    play_screen_open_course(app_top_screen(pair->host->app), course_choice_of(course));
    player_tap(pair->host, SCANCODE_SPACE);
    player_idle(pair->host, 45);
    pair_join(pair, "classic:1");
    player_wait_for(pair->guest, "Ada");
    Scene scene = race_scene(player_race(pair->guest));
    assert_int_equal(scene.ghosts[scene.ghost_count - 1].kind, GHOST_LIVE);
    assert_true(scene.ghosts[scene.ghost_count - 1].undecided);
}

static void a_past_daily_can_be_viewed(void **state) {
    Player *host = ((Pair *)*state)->host;
    player_tap(host, SCANCODE_ESCAPE);
    player_click(host, "Leaderboards");
    player_click(host, "Past dailies");
    player_tap(host, SCANCODE_ENTER);
    player_wait_for(host, "Nobody is on this board");
    assert_sees(host, ui_format_day(host->services->ui,
                                    daily_tracker_today(host->services->online->daily)->day - 1,
                                    "%-d %b"));
}

static void an_identity_moves_to_another_profile(void **state) {
    const Pair *pair = *state;
    player_tap(pair->host, SCANCODE_ESCAPE);
    pair_join(pair, NULL);
    Player *const players[] = {pair->host, pair->guest};
    for (int i = 0; i < 2; i++) {
        player_wait_for(players[i], "min left");
        player_click(players[i], "Settings");
        player_click(players[i], "Devices");
        player_click(players[i], i == 0 ? "Export a" : "Import a");
        player_type(players[i], "me.key");
        player_tap(players[i], SCANCODE_ESCAPE);
        player_tap(players[i], SCANCODE_ESCAPE);
        player_wait_for(players[i], i == 0 ? "me.key" : "Ada · on ");
    }
    assert_string_equal(pair->guest->services->ui->settings->name, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(joining_by_address_offers_the_bests_once),
        PAIR_TEST(a_changed_key_is_trusted_only_when_the_player_says_so),
        PAIR_TEST(a_server_that_goes_during_a_run_gets_it_when_it_is_back),
        PAIR_TEST(rivals_come_first_and_the_crowd_behind_them),
        PAIR_TEST(ghosts_asked_for_one_course_never_reach_the_next),
        PAIR_TEST(a_long_board_scrolls_to_its_end_and_any_row_can_be_raced_or_watched),
        PAIR_TEST(a_late_joiner_sees_a_runner_who_is_under_way),
        PAIR_TEST(a_past_daily_can_be_viewed),
        PAIR_TEST(an_identity_moves_to_another_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
