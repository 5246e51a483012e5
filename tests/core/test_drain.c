#include "core/rooms/match.h"
#include "runs.h"

enum {
    LIMIT_MS = 10 * MINUTE_MS
};

static const LiveStart daily = {.daily = true};

static void assert_sent_away(Client *client) {
    const Failure *goodbye = &client_await(client, MSG_GOODBYE, 0)->failure;
    assert_true(goodbye->retry);
    assert_string_equal(goodbye->why.reason, REASON_DRAINING);
}

static void assert_counted_whole(Client *client, uint32_t request, const Run *run) {
    const Verdict *verdict = &client_await(client, MSG_DAILY_VERDICT, request)->verdict;
    assert_verdict(verdict, VERDICT_STORED, "");
    assert_true(result_equal(&verdict->result, &run->content.claim));
    assert_verdict(&client_await(client, MSG_VERDICT, request)->verdict, VERDICT_STORED, "");
}

static void a_run_under_way_ends_whole_and_the_idle_and_newcomers_leave(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *idle = rig_connect(rig, "Idle");
    AUTO(Run) run = runs_daily(ann, 1, 20);
    uint32_t request = client_play(ann, run, daily, 100);
    rig_pass(rig, SECOND_MS);
    core_drain(rig->server.core, LIMIT_MS);
    Client *newcomer = rig_dial(rig, "Newcomer", RIG_HOME);
    rig_pass(rig, SECOND_MS);
    assert_true(idle->gone && newcomer->gone && !core_is_drained(rig->server.core));
    assert_sent_away(idle);
    assert_sent_away(newcomer);
    assert_null(client_last(newcomer, MSG_WELCOME, 0));

    assert_counted_whole(ann, request, run);
    assert_sent_away(ann);
    assert_true(core_is_drained(rig->server.core));
}

static void a_player_waits_for_their_verdict_and_starts_nothing_new(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 3);
    uint32_t request = client_play(ann, run, daily, 100);
    rig_pass(rig, SECOND_MS);
    core_drain(rig->server.core, LIMIT_MS);
    rig->store_stalled = true;
    rig_pass(rig, 3 * SECOND_MS);
    uint32_t again = client_play(ann, run, daily, 100);
    rig_pass(rig, SECOND_MS);
    assert_true(!ann->gone && !core_is_drained(rig->server.core));

    rig->store_stalled = false;
    assert_counted_whole(ann, request, run);
    assert_sent_away(ann);
    assert_null(client_last(ann, MSG_LIVE_STATUS, again));
}

static void a_player_whose_link_breaks_comes_back_to_their_run(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 10);
    client_play(ann, run, daily, 100);
    rig_pass(rig, SECOND_MS);
    core_drain(rig->server.core, LIMIT_MS);
    client_cut(ann);
    rig_pass(rig, 3 * SECOND_MS);
    assert_false(core_is_drained(rig->server.core));

    Client *back = rig_connect(rig, "Ann");
    assert_counted_whole(back, client_resume(back, ann), run);
    rig_pass(rig, SECOND_MS);
    assert_true(back->gone && core_is_drained(rig->server.core));
}

static void a_match_is_played_to_its_end_and_its_score_is_seen(void **state) {
    Rig *rig = *state;
    Client *host = rig_connect(rig, "Host");
    client_ask(host, (Message){MSG_ROOM_ACTION, .room_action = {ROOM_CREATE, .text = "classic:1"}},
               MSG_ROOM);
    client_ask(host, (Message){MSG_ROOM_ACTION, .room_action.verb = ROOM_START}, MSG_ROOM);
    core_drain(rig->server.core, LIMIT_MS);
    while (client_last(host, MSG_ROOM, 0)->message.room.phase != ROOM_LOBBY) {
        assert_false(host->gone);
        rig_turn(rig);
    }
    rig_pass(rig, HEAT_BREAK_MS - SECOND_MS);
    assert_false(host->gone);
    assert_sent_away(host);
}

static void a_drain_ends_at_its_first_limit(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 20);
    client_play(ann, run, daily, 100);
    rig_pass(rig, SECOND_MS);
    core_drain(rig->server.core, 5 * SECOND_MS);
    rig_pass(rig, 4 * SECOND_MS);
    core_drain(rig->server.core, 5 * SECOND_MS);
    assert_false(core_is_drained(rig->server.core));
    rig_pass(rig, SECOND_MS);
    assert_true(core_is_drained(rig->server.core));

    rig_restart(rig);
    assert_in_range(client_board(rig_connect(rig, "Bob"), "daily")->rows[0].ticks, 5 * 60, 6 * 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_run_under_way_ends_whole_and_the_idle_and_newcomers_leave),
        rig_test(a_player_waits_for_their_verdict_and_starts_nothing_new),
        rig_test(a_player_whose_link_breaks_comes_back_to_their_run),
        rig_test(a_match_is_played_to_its_end_and_its_score_is_seen),
        rig_test(a_drain_ends_at_its_first_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
