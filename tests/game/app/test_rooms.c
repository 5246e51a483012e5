#include "page_checks.h"
#include "pair.h"
#include "view/scene_layout.h"

static void give_up(Player *player) {
    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "Give up");
}

static const OnlineRoom *room_of(const Player *player) {
    return room_client_room(player->services->online->room);
}

static bool is_counting_down(const Player *player) {
    return player_race(player) && player_race(player)->attempt.on_countdown &&
           player_race(player)->attempt.phase == RACE_READY;
}

static bool is_between_heats(const Player *player) {
    return g_str_equal(player_screen(player)->type->name, "Room") &&
           room_of(player)->view.phase == ROOM_BREAK;
}

static bool is_on_the_podium(const Player *player) {
    return g_str_equal(player_screen(player)->type->name, "Podium");
}

static void start_match(const Pair *pair, uint32_t heat_s) {
    pair_meet_in_a_room(pair);
    room_client_act_with(pair->host->services->online->room, ROOM_SET_HEAT, heat_s);
    player_tap(pair->host, SCANCODE_ENTER);
    player_tap(pair->guest, SCANCODE_ENTER);
    player_wait_until(pair->host, is_counting_down);
    player_wait_until(pair->guest, is_counting_down);
}

static void assert_all_see(Player *const players[3], bool (*moment)(const Player *),
                           const char *score) {
    for (size_t i = 0; i < 3; i++) {
        player_wait_until(players[i], moment);
        assert_contains(players[i]->frame.title, score);
    }
}

static void a_match_survives_a_fall_a_late_joiner_an_idler_and_a_lost_link(void **state) {
    const Pair *pair = *state;
    Player *ada = pair->host;
    Player *bo = pair->guest;
    Player *cy = player_new(pair->world);
    Player *const all[] = {ada, bo, cy};
    machine_set_weather(bo->machine, (Weather){.delay_ms = 60});
    start_match(pair, 30);
    bo->services->ui->settings->look = LOOK_WIZARD;

    /* Bo falls, is back at the foot by himself, and wins with his second attempt. */
    player_begin_climb(ada, 6, 3);
    player_climb(bo, 6, 1);
    assert_int_equal(player_race(bo)->attempt.phase, RACE_READY);
    player_begin_climb(bo, 9, 10);
    cy->command.name = "Cy";
    cy->command.server = pair->address;
    cy->link.room_code = room_of(ada)->view.code;
    player_start(cy, NULL);
    player_wait_for(cy, "Move to start");
    assert_in_range(room_of(cy)->ends_us - cy->services->ui->now_us + 100000,
                    room_of(bo)->ends_us - bo->services->ui->now_us,
                    room_of(bo)->ends_us - bo->services->ui->now_us + 200000);
    player_wait_for(ada, "BEAT ");
    assert_all_see(all, is_between_heats, "Bo 1, Ada 0, Cy 0");

    /* His link is down for a whole heat. */
    machine_start_outage(bo->machine, 40000);
    player_wait_until(ada, is_counting_down);
    player_begin_climb(ada, 6, 3);
    player_wait_until(ada, is_between_heats);
    assert_sees(ada, "away");

    /* And then for a moment, in the middle of an attempt. Cy never presses a key. */
    for (int heat = 3; heat <= 4; heat++) {
        WORLD_UNTIL(pair->world, room_of(bo)->view.heat == (uint32_t)heat && player_race(bo));
        player_begin_climb(bo, 9, (unsigned)heat + 2);
        world_wait(pair->world, 4000);
        machine_change_address(bo->machine);
    }
    assert_all_see(all, is_on_the_podium, "Podium: Bo 3, Ada 1, Cy 0");
    player_tap(cy, SCANCODE_SPACE); /* late jumps */
    player_push(cy, PAD_B);
    world_wait(pair->world, 1000);
    assert_sees(bo, "You win!");
    assert_sees(cy, "Bo wins");
    assert_true(player_sees_hat(cy, LOOK_WIZARD));
    player_photograph(cy, "podium-of-three");
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        player_tap(all[i], SCANCODE_ENTER);
    }
    player_wait_for(cy, "Heat 1");
    player_free(cy);
}

static void on_a_level_only_a_finish_wins_the_heat(void **state) {
    const Pair *pair = *state;
    pair_meet_in_a_room(pair);
    room_client_act(pair->host->services->online->room, ROOM_SET_COURSE, "level:steps");
    room_client_act(pair->host->services->online->room, ROOM_START, NULL);
    player_wait_until(pair->guest, is_counting_down);
    player_begin_climb(pair->guest, 9, 60);
    player_wait_for(pair->host, "BEAT 0:");
    player_tap(pair->host, SCANCODE_SPACE);
    player_wait_for(pair->guest, "YOU LEAD");
    player_wait_for(pair->guest, "Left");
    float hints_left = player_sees(pair->guest, "Left")->rect.x - 80; /* before its two keys */
    assert_true(rect_right(player_sees(pair->guest, "YOU LEAD")->rect) < hints_left);
    give_up(pair->guest);
    player_wait_until(pair->host, is_between_heats);
    assert_contains(pair->host->frame.title, "Bo 1, Ada 0");
    assert_int_equal(room_of(pair->host)->me->place, 0);
}

static void racers_get_the_same_ticks_however_their_frames_fall(void **state) {
    const Pair *pair = *state;
    start_match(pair, PROTO_MIN_HEAT_S);
    while (player_race(pair->host)->attempt.phase != RACE_OVER) {
        world_pass(pair->world, 171000);
    }
    assert_sees(pair->host, "TIME!");
    player_tap(pair->host, SCANCODE_R);
    assert_int_equal(player_race(pair->host)->attempt.run->content.claim.ticks,
                     PROTO_MIN_HEAT_S * SIM_TICKS_PER_SECOND + 1);
}

static void one_who_gives_up_keeps_their_best_and_watches(void **state) {
    const Pair *pair = *state;
    Player *host = pair->host;
    Player *guest = pair->guest;
    start_match(pair, 45);
    player_wait_for(guest, "GO!");
    assert_true(guest->heard & sound_bit(SOUND_COUNTDOWN));
    player_tap(host, SCANCODE_SPACE);
    player_idle(host, 30);
    player_tap(host, SCANCODE_1);
    player_wait_for(guest, "Ada: Nice!");
    give_up(host);
    player_wait_for(host, "Watching Bo");
    player_wait_for(guest, "TIME!");
    assert_true(room_of(guest)->ends_us - guest->services->ui->now_us > 30000000);
    player_wait_until(guest, is_between_heats);
    assert_contains(guest->frame.title, "Ada 1, Bo 0");
    player_idle(guest, 30);
    assert_null(player_sees(guest, "rank"));
}

static void an_open_room_is_found_in_the_list_and_the_host_sees_who_came(void **state) {
    const Pair *pair = *state;
    Player *host = pair->host;
    Player *guest = pair->guest;
    assert_sees(host, "Nobody yet");
    pair_join(pair, NULL);
    player_wait_for(host, "Bo");
    player_photograph(host, "hosting-connected");
    player_click(host, "Create a room");
    player_click(host, "This week's classic");
    player_wait_for(host, "Friends only");
    player_click(guest, "Race friends");
    player_click(guest, "Open rooms");
    player_wait_for(guest, "No room is open");
    player_click(host, "Friends only");
    player_wait_for(guest, "Ada's room");
    player_click(guest, "Ada's room");
    player_wait_for(guest, "Ada (host)");
}

static void a_phone_has_nothing_in_a_room_where_the_race_had_pause(void **state) {
    const Pair *pair = *state;
    Player *guest = pair->guest;
    pair_meet_in_a_room(pair);
    player_set_display(guest, DISPLAY_PORTRAIT);
    Rect pause = scene_layout(&guest->services->ui->canvas).pause;
    player_touch_at(guest, rect_middle_x(pause), rect_middle_y(pause));
    player_idle(guest, 30);
    assert_screen(guest, "Room");
    assert_false(rect_overlaps(player_control_rect(guest, "Leave"), pause));
}

static void a_late_jump_says_nothing_between_heats(void **state) {
    const Pair *pair = *state;
    start_match(pair, PROTO_MIN_HEAT_S);
    player_wait_until(pair->guest, is_between_heats);
    player_tap(pair->guest, SCANCODE_SPACE);
    world_wait(pair->world, 1000);
    assert_null(player_sees(pair->host, "Bo: Nice!"));
    player_tap(pair->guest, SCANCODE_SPACE);
    player_wait_for(pair->host, "Bo: Nice!");
}

static void on_a_phone_what_is_said_hides_no_button(void **state) {
    const Pair *pair = *state;
    pair_meet_in_a_room(pair);
    player_set_display(pair->host, DISPLAY_PORTRAIT);
    player_tap(pair->guest, SCANCODE_1);
    player_wait_for(pair->host, "Bo: Nice!");
    Rect said = player_sees(pair->host, "Bo: Nice!")->rect;
    assert_true(rect_bottom(said) < player_control_rect(pair->host, "Course").y);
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
    player_tap(guest, SCANCODE_SPACE);
    player_tap(guest, SCANCODE_ESCAPE);
    player_click(guest, "End the run here");
    player_wait_for(guest, "Verified by the server");
    player_tap(guest, SCANCODE_R);
    player_idle(guest, 5);
    assert_int_equal(player_race(guest)->attempt.phase, RACE_READY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(a_match_survives_a_fall_a_late_joiner_an_idler_and_a_lost_link),
        PAIR_TEST(on_a_level_only_a_finish_wins_the_heat),
        PAIR_TEST(racers_get_the_same_ticks_however_their_frames_fall),
        PAIR_TEST(one_who_gives_up_keeps_their_best_and_watches),
        PAIR_TEST(an_open_room_is_found_in_the_list_and_the_host_sees_who_came),
        PAIR_TEST(a_phone_has_nothing_in_a_room_where_the_race_had_pause),
        PAIR_TEST(a_late_jump_says_nothing_between_heats),
        PAIR_TEST(on_a_phone_what_is_said_hides_no_button),
        PAIR_TEST(a_wrong_room_code_is_explained),
        PAIR_TEST(a_race_whose_room_goes_ends_in_its_own_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
