#include "game/online/online.h"
#include "pair.h"

static void give_up(Player *player) {
    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "Give up");
}

static void a_room_counts_down_races_watches_and_goes_again(void **state) {
    const Pair *pair = *state;
    Player *host = pair->host;
    Player *guest = pair->guest;
    pair_meet_in_a_room(pair);
    player_tap(host, SCANCODE_ENTER);
    player_tap(guest, SCANCODE_ENTER);
    player_wait_for(guest, "GO!");
    assert_true(guest->heard & sound_bit(SOUND_COUNTDOWN));
    player_tap(guest, SCANCODE_SPACE);
    player_wait_for(host, "Bo");
    player_tap(host, SCANCODE_R);
    assert_int_equal(player_race(host)->attempt.phase, RACE_RUNNING);

    give_up(host);
    player_wait_for(host, "Watching Bo");
    give_up(guest);
    player_wait_for(host, "Go again");
    assert_true(player_sees(host, "Bo")->rect.y < player_sees(host, "Ada (host)")->rect.y);

    player_wait_for(guest, "Go again");
    player_tap(host, SCANCODE_ENTER);
    player_tap(guest, SCANCODE_ENTER);
    player_wait_for(guest, "Jump, and again");
    assert_int_equal(room_client_room(guest->services->online->room)->view.round, 2);
}

static void a_wrong_room_code_is_explained(void **state) {
    Player *host = ((Pair *)*state)->host;
    player_click(host, "Join a room");
    player_type(host, "ZZZZZ");
    player_wait_for(host, "no room");
    assert_screen(host, "Race friends");
}

static bool is_racing(const Player *player) {
    return player_race(player) != NULL;
}

static bool is_in_no_room(const Player *player) {
    return room_client_room(player->services->online->room) == NULL;
}

static void a_race_whose_room_goes_ends_in_its_own_results(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    pair_meet_in_a_room(pair);
    player_tap(pair->host, SCANCODE_ENTER);
    player_tap(guest, SCANCODE_ENTER);
    player_wait_until(guest, is_racing);
    pair_start_hosting(pair->host);
    player_wait_until(guest, is_in_no_room);

    player_idle(guest, 4 * SIM_TICKS_PER_SECOND);
    give_up(guest);
    player_wait_for(guest, "Verified by the server");
    player_tap(guest, SCANCODE_R);
    player_idle(guest, 5);
    assert_int_equal(player_race(guest)->attempt.phase, RACE_READY);
}

static void a_racer_who_idles_is_told_when_the_round_ends_without_them(void **state) {
    const Pair *pair = *state;
    pair_meet_in_a_room(pair);
    player_tap(pair->host, SCANCODE_ENTER);
    player_tap(pair->guest, SCANCODE_ENTER);
    player_wait_for(pair->guest, "GO!");
    world_wait(pair->world, 31000);
    player_climb(pair->host, 6, 5);
    player_wait_for(pair->guest, "The round ended without you");
    player_wait_for(pair->guest, "Go again");
    assert_int_equal(room_client_room(pair->host->services->online->room)->me->place, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(a_room_counts_down_races_watches_and_goes_again),
        PAIR_TEST(a_racer_who_idles_is_told_when_the_round_ends_without_them),
        PAIR_TEST(a_wrong_room_code_is_explained),
        PAIR_TEST(a_race_whose_room_goes_ends_in_its_own_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
