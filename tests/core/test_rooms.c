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
        assert_int_equal(view(racers[i])->starts_in_ms, ROUND_COUNTDOWN_MS);
    }
    rig_pass(racers[0]->rig, ROUND_COUNTDOWN_MS);
    assert_int_equal(view(racers[0])->phase, ROOM_RACING);
    return (LiveStart){.round = view(racers[0])->round};
}

static void friends_race_watch_the_rest_see_the_standings_and_go_again(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    gather(rig, racers, 2);
    Client *stranger = rig_connect(rig, "Stranger");
    session_ask(stranger->session, (Message){.type = MSG_WATCH, .course = "classic:1"});
    AUTO(Run) brief = runs_classic(1, 3);
    AUTO(Run) longer = runs_classic(2, 20);

    LiveStart start = count_down(racers, 2);
    client_play(racers[0], brief, start, 100);
    uint32_t request = client_play(racers[1], longer, start, 100);
    rig_pass(rig, 5 * SECOND_MS);
    assert_int_equal(view(racers[0])->phase, ROOM_RACING);
    assert_false(view(racers[0])->members[0].racing);
    assert_int_equal(monitor_status(rig->server.monitor).climber_count, 0);

    rig_pass(rig, 16 * SECOND_MS);
    assert_saw(racers[0], "Player B", longer);
    assert_saw(racers[1], "Player A", brief);
    assert_int_equal(stranger->rivals->len, 0);
    const RoomView *standings = view(racers[0]);
    assert_int_equal(standings->phase, ROOM_LOBBY);
    assert_int_equal(standings->members[0].place, 2);
    assert_int_equal(standings->members[1].place, 1);
    assert_true(result_equal(&standings->members[1].result, &longer->content.claim));
    assert_true(client_await(racers[1], MSG_VERDICT, request)->verdict.live);

    assert_int_equal(count_down(racers, 2).round, 2);
    assert_int_equal(view(racers[1])->members[1].place, 0);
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
    client_play(racers[1], run, start, 100);
    client_play(racers[2], idle, start, 100);
    rig_pass(rig, SECOND_MS);
    client_cut(racers[0]);
    rig_pass(rig, ROUND_START_DEADLINE_MS + SECOND_MS);
    const RoomView *room = view(racers[1]);
    assert_int_equal(room->count, 3);
    assert_true(room->members[1].racing && !room->members[2].racing);

    rig_pass(rig, ROUND_IDLE_MS - ROUND_START_DEADLINE_MS);
    room = view(racers[1]);
    assert_int_equal(room->phase, ROOM_LOBBY);
    assert_int_equal(room->members[0].place, 1);
    assert_int_equal(room->members[1].place, 2);
    assert_int_equal(room->members[2].place, 0);
}

static void idlers_race_on_until_they_keep_somebody_waiting(void **state) {
    Rig *rig = *state;
    Client *racers[2];
    gather(rig, racers, 2);
    AUTO(Run) late = run_after_idling(40);
    AUTO(Run) idle = run_after_idling(600);
    LiveStart start = count_down(racers, 2);
    uint32_t request = client_play(racers[0], late, start, 100);
    client_play(racers[1], idle, start, 100);
    rig_pass(rig, ROUND_IDLE_MS + 5 * SECOND_MS);
    assert_int_equal(view(racers[1])->phase, ROOM_RACING);

    client_await(racers[0], MSG_VERDICT, request);
    const RoomView *room = view(racers[1]);
    assert_int_equal(room->phase, ROOM_LOBBY);
    assert_int_equal(room->members[0].place, 1);
    assert_true(result_equal(&room->members[0].result, &late->content.claim));
    assert_int_equal(room->members[1].place, 2);
    assert_false(room->members[1].racing);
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
    act(racers[1], ROOM_READY, "");
    assert_string_equal(act(racers[0], ROOM_SET_COURSE, "rush:5")->course, "rush:5@1");

    const RoomView *room = act(racers[0], ROOM_START, "");
    assert_true(room->members[0].racing && !room->members[1].racing);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(friends_race_watch_the_rest_see_the_standings_and_go_again),
        rig_test(eight_race_and_the_rest_watch_until_a_place_is_free),
        rig_test(one_who_leaves_never_starts_or_idles_does_not_stall_the_rest),
        rig_test(idlers_race_on_until_they_keep_somebody_waiting),
        rig_test(a_racer_who_reconnects_in_time_races_on),
        rig_test(a_racer_cannot_be_ahead_of_the_rooms_countdown),
        rig_test(the_countdown_starts_when_the_last_who_is_not_ready_leaves),
        rig_test(only_the_host_changes_the_course_or_starts_without_the_others),
        rig_test(a_code_is_forgiving_to_type_and_dies_with_its_room),
        rig_test(a_player_who_reconnects_gets_their_place_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
