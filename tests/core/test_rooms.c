#include "core/rooms/room.h"
#include "replay/recorder.h"
#include "runs.h"

static Message action(RoomVerb verb, const char *text) {
    Message message = {.type = MSG_ROOM_ACTION, .room_action.verb = verb};
    MESSAGE_SET_TEXT(message.room_action.text, text);
    return message;
}

static const RoomView *act(Client *client, RoomVerb verb, const char *text) {
    return &client_ask(client, action(verb, text), MSG_ROOM)->room;
}

static Message action_with(RoomVerb verb, uint32_t number) {
    return (Message){.type = MSG_ROOM_ACTION, .room_action = {verb, .number = number}};
}

static void assert_denied(Client *client, RoomVerb verb, const char *text, const char *words) {
    assert_contains(client_ask(client, action(verb, text), MSG_FAILURE)->failure.why.detail, words);
}

static const RoomView *view(Client *client) {
    rig_turn(client->rig);
    return &client_await(client, MSG_ROOM, 0)->room;
}

/* Puts new players in a room on classic:1, and returns its code. */
static const char *gather(Rig *rig, Client **clients, size_t count) {
    rig_connect_many(rig, clients, count);
    const char *code = act(clients[0], ROOM_CREATE, "classic:1")->code;
    for (size_t i = 1; i < count; i++) {
        act(clients[i], ROOM_JOIN, code);
    }
    return code;
}

static LiveStart count_down(Client **racers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(view(racers[i])->phase, ROOM_LOBBY);
        act(racers[i], ROOM_READY, "");
    }
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(view(racers[i])->phase, ROOM_COUNTDOWN);
        assert_int_equal(view(racers[i])->ends_in_ms,
                         HEAT_COUNTDOWN_MS + view(racers[i])->heat_s * SECOND_MS);
    }
    rig_pass(racers[0]->rig, HEAT_COUNTDOWN_MS);
    assert_int_equal(view(racers[0])->phase, ROOM_RACING);
    return (LiveStart){.round = view(racers[0])->round};
}

static const RoomView *await_phase(Client *client, RoomPhase phase) {
    int64_t until_ms = client->rig->now.steady_ms + 2 * MINUTE_MS;
    while (view(client)->phase != phase) {
        assert_true(client->rig->now.steady_ms < until_ms);
    }
    return view(client);
}

static void attempt(Client *client, Run *run) {
    LiveStart start = {.round = view(client)->round};
    client_await(client, MSG_VERDICT, client_play(client, run, start, 100));
}

/* Only the racer at `winner`, if there is one, climbs. Then all give up. */
static const RoomView *play_heat(Client **racers, size_t count, size_t winner) {
    uint32_t round = await_phase(racers[0], ROOM_RACING)->round;
    if (winner < count) {
        AUTO(Run) run = runs_classic(round, 2);
        attempt(racers[winner], run);
    }
    for (size_t i = 0; i < count; i++) {
        act(racers[i], ROOM_GIVE_UP, "");
    }
    return view(racers[0]);
}

static void the_best_attempt_wins_a_heat_that_ends_by_the_clock(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    gather(rig, racers, 2);
    Client *stranger = rig_connect(rig, "Stranger");
    session_ask(stranger->session, (Message){.type = MSG_WATCH, .watch.course = "classic:1"});
    AUTO(Run) brief = runs_classic(1, 3);
    AUTO(Run) middling = runs_classic(2, 8);
    AUTO(Run) longer = runs_classic(3, 16);

    LiveStart start = count_down(racers, 2);
    int64_t go_ms = rig->now.steady_ms;
    client_play(racers[0], middling, start, 100);
    attempt(racers[1], brief);
    assert_int_equal(monitor_status(rig->server.monitor).climber_count, 0);
    attempt(racers[1], longer);
    rig_pass(rig, SECOND_MS);
    assert_saw(racers[0], "Player B", longer);
    assert_saw(racers[1], "Player A", middling);
    assert_int_equal(stranger->rivals->len, 0);
    attempt(racers[1], brief);

    const RoomView *room = await_phase(racers[0], ROOM_BREAK);
    assert_in_range(rig->now.steady_ms - go_ms, 44900, 45100);
    assert_true(room->members[0].place == 2 && room->members[0].wins == 0);
    assert_true(room->members[1].place == 1 && room->members[1].wins == 1);
    assert_true(result_equal(&room->members[1].result, &longer->content.claim));
    room = await_phase(racers[0], ROOM_COUNTDOWN);
    assert_true(room->heat == 2 && room->members[1].place == 0 && room->members[1].wins == 1);
}

static void the_first_to_three_wins_and_a_rematch_starts_from_nothing(void **state) {
    Client *racers[3];
    gather(*state, racers, 3);
    count_down(racers, 3);
    const size_t winners[] = {1, 2, 1, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(winners); i++) {
        assert_int_equal(play_heat(racers, 3, winners[i])->phase, ROOM_BREAK);
    }
    const RoomView *room = play_heat(racers, 3, 2);
    assert_int_equal(room->phase, ROOM_LOBBY);
    assert_true(room->members[2].rank == 1 && room->members[2].wins == 3);
    assert_true(room->members[1].rank == 2 && room->members[1].wins == 2);
    assert_true(room->members[0].rank == 3 && room->members[0].wins == 0);

    act(racers[2], ROOM_LEAVE, "");
    assert_true(view(racers[0])->members[2].away && view(racers[0])->members[2].rank == 1);
    assert_int_equal(count_down(racers, 2).round, 6);
    room = view(racers[0]);
    assert_true(room->count == 2 && room->heat == 1 && room->members[1].wins == 0);
}

static void two_heats_in_a_row_with_no_result_end_the_match(void **state) {
    Client *racers[2];
    gather(*state, racers, 2);
    count_down(racers, 2);
    assert_int_equal(play_heat(racers, 2, SIZE_MAX)->phase, ROOM_BREAK);
    assert_int_equal(play_heat(racers, 2, 0)->phase, ROOM_BREAK);
    assert_int_equal(play_heat(racers, 2, SIZE_MAX)->phase, ROOM_BREAK);
    assert_int_equal(play_heat(racers, 2, SIZE_MAX)->phase, ROOM_LOBBY);
}

static void keys_after_the_time_is_up_gain_nothing(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    gather(rig, racers, 2);
    client_ask(racers[0], action_with(ROOM_SET_HEAT, 15), MSG_ROOM);
    AUTO(Run) whole = runs_classic(1, 40);
    AUTO(Run) late = runs_classic(2, 40);
    LiveStart start = count_down(racers, 2);
    client_play(racers[0], whole, start, 100);
    rig_pass(rig, 10 * SECOND_MS);
    client_play(racers[1], late, start, 100);
    const RoomView *room = await_phase(racers[0], ROOM_BREAK);
    assert_in_range(room->members[0].result.ticks, 14 * 60, 15 * 60 + 1);
    assert_in_range(room->members[1].result.ticks, 4 * 60, 6 * 60 + 1);
}

static void a_late_joiner_races_at_once_unless_the_heat_is_nearly_over(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    const char *code = gather(rig, racers, 2);
    Client *late = rig_connect(rig, "Late");
    Client *later = rig_connect(rig, "Later");
    count_down(racers, 2);
    rig_pass(rig, 20 * SECOND_MS);
    assert_in_range(act(late, ROOM_JOIN, code)->ends_in_ms, 24500, 25000);
    AUTO(Run) run = runs_classic(1, 3);
    attempt(late, run);
    rig_pass(rig, 18 * SECOND_MS);
    assert_false(act(later, ROOM_JOIN, code)->members[3].racing);
    const RoomView *room = await_phase(later, ROOM_COUNTDOWN);
    assert_true(room->members[2].wins == 1 && room->members[3].racing);
}

static void a_racer_who_was_gone_for_long_comes_back_to_their_score(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    const char *code = gather(rig, racers, 2);
    count_down(racers, 2);
    play_heat(racers, 2, 0);
    client_cut(racers[0]);
    rig_pass(rig, PROTO_HOLD_UP_MS + SECOND_MS);
    assert_true(view(racers[1])->members[0].away && view(racers[1])->members[1].is_host);
    const RoomMember *back = act(rig_connect(rig, "Player A"), ROOM_JOIN, code)->members;
    assert_true(back->is_me && back->racing && back->wins == 1);
}

static void emotes_reach_the_room_and_are_rationed(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    gather(rig, racers, 2);
    Client *stranger = rig_connect(rig, "Stranger");
    for (int i = 0; i < EMOTE_BURST; i++) {
        session_ask(racers[0]->session, action_with(ROOM_EMOTE, EMOTE_OOPS));
    }
    client_ask(racers[0], action_with(ROOM_EMOTE, EMOTE_NICE), MSG_FAILURE);
    client_ask(racers[1], action_with(ROOM_EMOTE, EMOTE_COUNT), MSG_FAILURE);
    client_ask(stranger, action_with(ROOM_EMOTE, EMOTE_NICE), MSG_FAILURE);
    const EmoteNews *heard = &client_await(racers[1], MSG_EMOTE, 0)->emote;
    assert_string_equal(heard->name, "Player A");
    assert_int_equal(heard->emote, EMOTE_OOPS);
    assert_null(client_last(stranger, MSG_EMOTE, 0));

    rig_pass(rig, EMOTE_PERIOD_MS);
    session_ask(racers[0]->session, action_with(ROOM_EMOTE, EMOTE_HELLO));
    rig_pass(rig, 100);
    assert_int_equal(client_await(racers[1], MSG_EMOTE, 0)->emote.emote, EMOTE_HELLO);
}

static const Activity *activity(Client *client) {
    return &client_ask(client, (Message){.type = MSG_ASK_ACTIVITY}, MSG_ACTIVITY)->activity;
}

static void a_room_is_listed_only_while_its_host_says_so(void **state) {
    Client *racers[2];
    const char *code = gather(*state, racers, 2);
    Client *stranger = rig_connect(*state, "Stranger");
    client_ask(racers[1], action_with(ROOM_SET_LISTED, 1), MSG_FAILURE);
    assert_int_equal(activity(stranger)->room_count, 0);
    client_ask(racers[0], action_with(ROOM_SET_LISTED, 1), MSG_ROOM);
    assert_int_equal(activity(stranger)->room_count, 1);
    assert_string_equal(activity(stranger)->rooms->code, code);
    assert_int_equal(activity(stranger)->rooms->racers, 2);
    client_ask(racers[0], action_with(ROOM_SET_LISTED, 0), MSG_ROOM);
    assert_int_equal(activity(stranger)->room_count, 0);
    client_ask(racers[0], action_with(ROOM_SET_LISTED, 1), MSG_ROOM);
    client_cut(racers[0]);
    client_cut(racers[1]);
    assert_int_equal(activity(stranger)->room_count, 0);
}

static void only_the_servers_own_machine_is_told_who_is_connected(void **state) {
    Client *host = rig_connect(*state, "Ada");
    Client *guest = rig_dial(*state, "Bo", RIG_HOME);
    assert_int_equal(activity(guest)->visitor_total, 0);
    assert_int_equal(activity(host)->visitor_total, 1);
    assert_string_equal(activity(host)->visitors->name, "Bo");
}

static void eight_race_and_the_rest_watch_until_a_place_is_free(void **state) {
    Rig *rig = *state;
    Client *people[10];
    const char *code = gather(rig, people, 9);
    people[9] = rig_connect(rig, "Late");
    assert_int_equal(view(people[8])->count, 8);
    assert_denied(people[8], ROOM_READY, "", "not among");

    LiveStart start = count_down(people, 8);
    for (size_t i = 0; i < 8; i++) {
        AUTO(Run) run = runs_classic(i, 4);
        client_play(people[i], run, start, 100);
    }
    rig_pass(rig, 2 * SECOND_MS);
    assert_int_equal(act(people[9], ROOM_WATCH, code)->watchers, 2);
    rig_pass(rig, 3 * SECOND_MS);
    assert_int_equal(people[0]->rivals->len, 7);
    assert_int_equal(people[8]->rivals->len, 8);
    AUTO(Run) first = runs_classic(0, 4);
    assert_saw(people[9], "Player A", first);

    assert_string_equal(act(people[0], ROOM_LEAVE, "")->code, "");
    assert_true(view(people[8])->members[7].is_me);
    assert_true(view(people[1])->members[0].is_me && view(people[1])->members[0].is_host);
    assert_int_equal(view(people[1])->watchers, 1);
}

/* Stands still, and then jumps. */
static Run *run_after_idling(uint32_t idle_seconds) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_NONE, idle_seconds * SIM_TICKS_PER_SECOND, NULL);
    recorder_hold(recorder, KEYS_JUMP, SIM_TICKS_PER_SECOND, NULL);
    return recorder_run(recorder, NULL);
}

static void one_who_leaves_never_starts_or_idles_does_not_stall_the_rest(void **state) {
    Rig *rig = *state;
    Client *racers[4];
    gather(rig, racers, 4);
    AUTO(Run) run = runs_classic(1, 5);
    AUTO(Run) idle = run_after_idling(600);

    LiveStart start = count_down(racers, 4);
    client_play(racers[0], idle, start, 100);
    client_play(racers[2], idle, start, 100);
    attempt(racers[1], run);
    client_cut(racers[0]);
    assert_int_equal(act(racers[1], ROOM_GIVE_UP, "")->phase, ROOM_RACING);
    rig_pass(rig, HEAT_IDLE_MS - 4 * SECOND_MS);
    const RoomView *room = view(racers[1]);
    assert_int_equal(room->phase, ROOM_BREAK);
    assert_int_equal(room->members[1].place, 1);
    assert_int_equal(room->members[2].place + room->members[3].place, 0);
}

static void idlers_have_the_whole_heat_while_nobody_waits(void **state) {
    Client *racers[2];
    gather(*state, racers, 2);
    AUTO(Run) late = run_after_idling(40);
    count_down(racers, 2);
    attempt(racers[0], late);
    assert_int_equal(await_phase(racers[1], ROOM_BREAK)->members[0].wins, 1);
}

static void a_racer_who_reconnects_in_time_races_on(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    const char *code = gather(rig, racers, 2);
    AUTO(Run) longer = runs_classic(1, 20);
    AUTO(Run) brief = runs_classic(2, 3);
    LiveStart start = count_down(racers, 2);
    client_play(racers[0], longer, start, 100);
    client_play(racers[1], brief, start, 100);
    rig_pass(rig, 2 * SECOND_MS);
    client_cut(racers[0]);
    rig_pass(rig, PROTO_HOLD_UP_MS);

    Client *back = rig_dial(rig, "Player A", RIG_HOME);
    assert_true(act(back, ROOM_JOIN, code)->members[0].racing);
    assert_true(client_await(back, MSG_VERDICT, client_resume(back, racers[0]))->verdict.live);
    const RoomView *room = view(racers[1]);
    assert_int_equal(room->members[0].place, 1);
    assert_true(result_equal(&room->members[0].result, &longer->content.claim));
}

static void a_racer_cannot_be_ahead_of_the_rooms_countdown(void **state) {
    Client *racers[2];
    gather(*state, racers, 2);
    AUTO(Run) run = runs_classic(1, 10);
    LiveStart start = count_down(racers, 2);
    uint32_t early = client_play(racers[0], run, start, 100);
    racers[0]->began_ms -= 2 * SECOND_MS;
    racers[1]->weather.outage_until_ms = racers[1]->rig->now.steady_ms + PROTO_HOLD_UP_MS;
    uint32_t held_up = client_play(racers[1], run, start, 100);
    assert_true(client_await(racers[1], MSG_VERDICT, held_up)->verdict.live);
    assert_int_equal(view(racers[1])->members[1].place, 1);
    assert_string_equal(client_await(racers[0], MSG_LIVE_STATUS, early)->live_status.why.reason,
                        "too_fast");
}

static void the_countdown_starts_when_the_last_who_is_not_ready_leaves(void **state) {
    Client *racers[3];
    gather(*state, racers, 3);
    act(racers[0], ROOM_READY, "");
    assert_int_equal(act(racers[1], ROOM_READY, "")->phase, ROOM_LOBBY);
    client_cut(racers[2]);
    assert_int_equal(view(racers[0])->phase, ROOM_COUNTDOWN);
}

static void only_the_host_changes_the_course_or_starts_without_the_others(void **state) {
    Client *racers[2];
    gather(*state, racers, 2);
    assert_denied(racers[1], ROOM_SET_COURSE, "rush:5", "host");
    assert_denied(racers[1], ROOM_START, "", "host");
    assert_denied(racers[0], ROOM_SET_COURSE, "level:/etc/map.tmj", "does not have");
    assert_denied(racers[0], ROOM_SET_HEAT, "", "from 15 to 180");
    act(racers[1], ROOM_READY, "");
    assert_string_equal(act(racers[0], ROOM_SET_COURSE, "rush:5")->course, "rush:5@1");

    const RoomView *room = act(racers[0], ROOM_START, "");
    assert_true(room->members[0].racing && room->members[1].racing);
    assert_string_equal(racers[1]->stage, "rush:5@1");
    assert_denied(racers[0], ROOM_SET_COURSE, "rush:6", "under way");
}

static void a_code_is_forgiving_to_type_and_dies_with_its_room(void **state) {
    Rig *rig = *state;
    Client *host;
    const char *code = gather(rig, &host, 1);
    Client *watcher = rig_connect(rig, "Bob");
    AUTO_FREE char *lower = g_ascii_strdown(code, -1);
    AUTO_FREE char *typed = g_strdup_printf(" %.2s-%s ", lower, lower + 2);
    assert_string_equal(act(watcher, ROOM_WATCH, typed)->code, code);
    client_cut(host);
    assert_string_equal(view(watcher)->code, "");
    assert_denied(watcher, ROOM_JOIN, code, "no room");
}

static void a_player_who_reconnects_gets_their_place_back(void **state) {
    Client *racers[2];
    const char *code = gather(*state, racers, 2);
    const RoomView *room = act(rig_connect(*state, "Player A"), ROOM_JOIN, code);
    assert_int_equal(room->count + room->watchers, 2);
    assert_true(room->members[0].is_me);
    client_cut(racers[0]);
    assert_int_equal(view(racers[1])->count, 2);
}

static void a_reserve_waits_for_the_seat_of_a_dropped_racer_who_has_won_a_heat(void **state) {
    Client *people[PROTO_MAX_RACERS + 1];
    AUTO_FREE char *code = g_strdup(gather(*state, people, PROTO_MAX_RACERS + 1));
    count_down(people, PROTO_MAX_RACERS);
    play_heat(people, PROTO_MAX_RACERS, 0);
    client_cut(people[0]);
    assert_int_equal(view(people[1])->watchers, 1);
    Client *back = rig_connect(*state, "Player A");
    const RoomMember *winner = act(back, ROOM_JOIN, code)->members;
    assert_true(winner->is_me && winner->wins == 1);

    client_cut(back);
    play_heat(people + 1, PROTO_MAX_RACERS - 1, PROTO_MAX_RACERS);
    play_heat(people + 1, PROTO_MAX_RACERS - 1, PROTO_MAX_RACERS);
    assert_int_equal(await_phase(people[1], ROOM_LOBBY)->members[0].rank, 1);
    rig_pass(*state, HEAT_BREAK_MS - SECOND_MS);
    assert_string_equal(view(people[1])->members[0].name, "Player A"); /* for the podium */
    rig_pass(*state, SECOND_MS);
    assert_int_equal(view(people[1])->watchers, 0);
}

static void a_seat_that_is_kept_lets_nobody_else_into_a_full_room(void **state) {
    Client *racers[PROTO_MAX_RACERS];
    AUTO_FREE char *code = g_strdup(gather(*state, racers, PROTO_MAX_RACERS));
    for (int i = 0; i < ROOM_MAX_WATCHERS; i++) {
        act(rig_connect(*state, ""), ROOM_WATCH, code);
    }
    count_down(racers, PROTO_MAX_RACERS);
    play_heat(racers, PROTO_MAX_RACERS, 0);
    client_cut(racers[0]);
    assert_denied(rig_connect(*state, "Stranger"), ROOM_JOIN, code, "is full");
    assert_true(act(rig_connect(*state, "Player A"), ROOM_JOIN, code)->members[0].is_me);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(the_best_attempt_wins_a_heat_that_ends_by_the_clock),
        rig_test(the_first_to_three_wins_and_a_rematch_starts_from_nothing),
        rig_test(two_heats_in_a_row_with_no_result_end_the_match),
        rig_test(keys_after_the_time_is_up_gain_nothing),
        rig_test(a_reserve_waits_for_the_seat_of_a_dropped_racer_who_has_won_a_heat),
        rig_test(a_seat_that_is_kept_lets_nobody_else_into_a_full_room),
        rig_test(a_late_joiner_races_at_once_unless_the_heat_is_nearly_over),
        rig_test(a_racer_who_was_gone_for_long_comes_back_to_their_score),
        rig_test(emotes_reach_the_room_and_are_rationed),
        rig_test(a_room_is_listed_only_while_its_host_says_so),
        rig_test(only_the_servers_own_machine_is_told_who_is_connected),
        rig_test(eight_race_and_the_rest_watch_until_a_place_is_free),
        rig_test(one_who_leaves_never_starts_or_idles_does_not_stall_the_rest),
        rig_test(idlers_have_the_whole_heat_while_nobody_waits),
        rig_test(a_racer_who_reconnects_in_time_races_on),
        rig_test(a_racer_cannot_be_ahead_of_the_rooms_countdown),
        rig_test(the_countdown_starts_when_the_last_who_is_not_ready_leaves),
        rig_test(only_the_host_changes_the_course_or_starts_without_the_others),
        rig_test(a_code_is_forgiving_to_type_and_dies_with_its_room),
        rig_test(a_player_who_reconnects_gets_their_place_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
