#include "base/macros.h"
#include "core/rivals/broadcast.h"
#include "runs.h"

static const LiveStart open_board = {0};

static size_t count_shown(const Client *client) {
    size_t count = 0;
    for (size_t i = 0; i < PROTO_MAX_RACERS; i++) {
        count += client->slots[i] != NULL;
    }
    return count;
}

static void a_late_joiner_gets_a_rivals_run_from_its_first_tick(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Run) early = runs_classic(1, 150);
    AUTO(Run) late = runs_classic(2, 10);
    ann->weather = bob->weather = (Weather){.delay_ms = 75, .jitter_ms = 40, .loss_percent = 5};
    client_play(ann, early, open_board, 100);
    rig_pass(rig, 130 * SECOND_MS);
    client_play(bob, late, open_board, 100);
    rig_pass(rig, 25 * SECOND_MS);
    assert_string_equal(bob->stage, "classic:1@1");
    assert_saw(bob, "Ann", early);
    assert_saw(ann, "Bob", late);
    assert_int_equal(ann->rivals->len, 1);
}

static void a_watcher_who_is_out_of_downloads_still_catches_up(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.download_kib=1");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Run) longest = runs_longest();
    AUTO(Run) run = runs_cut(longest, 3000, ORIGIN_PLAYED);
    client_play(rig_connect(rig, "Ann"), run, open_board, 100);
    rig_pass(rig, 49 * SECOND_MS);
    session_ask(bob->session, (Message){.type = MSG_WATCH, .watch.course = "classic:1"});
    rig_pass(rig, SECOND_MS);
    assert_in_range(((Rival *)bob->rivals->pdata[0])->spans->len, PROTO_MAX_SPANS, 2000);
    rig_pass(rig, 3 * SECOND_MS);
    assert_saw(bob, "Ann", run);
}

static void a_runner_sees_seven_others_and_a_free_slot_is_filled(void **state) {
    Rig *rig = *state;
    Client *clients[10];
    rig_connect_many(rig, clients, COUNT_OF(clients));
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        AUTO(Run) run = runs_classic(i, 5);
        client_play(clients[i], run, open_board, 100);
    }
    rig_pass(rig, SECOND_MS);
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        assert_int_equal(count_shown(clients[i]), 7);
    }
    session_live_end(clients[9]->session, LIVE_ABANDONED, NULL);
    session_live_end(clients[8]->session, LIVE_ABANDONED, NULL);
    rig_pass(rig, SECOND_MS);
    assert_int_equal(count_shown(clients[0]), 7);
    assert_int_equal(clients[0]->rivals->len, 9);
    session_live_end(clients[7]->session, LIVE_ABANDONED, NULL);
    rig_pass(rig, SECOND_MS);
    assert_int_equal(count_shown(clients[0]), 6);
}

static void rivals_are_bound_to_their_course(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Run) here = runs_classic(1, 10);
    AUTO(Course) other = course_new_climb(MODE_CLASSIC, 2);
    AUTO(Run) there = runs_climb(other, 1, 10);
    client_play(ann, here, open_board, 100);
    client_play(bob, here, open_board, 100);
    rig_pass(rig, SECOND_MS);
    assert_int_equal(count_shown(bob), 1);

    client_play(bob, there, open_board, 100);
    rig_pass(rig, SECOND_MS);
    assert_string_equal(bob->stage, "classic:2@1");
    assert_int_equal(count_shown(ann) + count_shown(bob), 0);
    session_ask(bob->session, (Message){.type = MSG_WATCH});
    rig_turn(rig);
    assert_string_equal(bob->stage, "");
}

static void a_runner_is_slowed_once_a_crowd_has_come(void **state) {
    Rig *rig = *state;
    AUTO(Run) run = runs_classic(1, 10);
    Client *ann = rig_connect(rig, "Ann");
    uint32_t request = client_play(ann, run, open_board, 100);
    assert_int_equal(client_await(ann, MSG_LIVE_STATUS, request)->live_status.send_ms, 100);
    for (int i = 0; i < 500; i++) {
        AUTO_FREE char *name = g_strdup_printf("Runner %d", i);
        client_play(rig_dial(rig, name, RIG_LOOPBACK), run, open_board, 100);
    }
    rig_pass(rig, SECOND_MS);
    const LiveStatus *status = &client_last(ann, MSG_LIVE_STATUS, request)->message.live_status;
    assert_true(status->counting);
    assert_int_equal(status->send_ms, 250);
    assert_int_equal(broadcasts_pace_ms(&(Broadcasts){.runs = 8000}), 250);
    assert_int_equal(broadcasts_pace_ms(&(Broadcasts){.runs = 12000}), 400);
}

static void a_watcher_is_shown_the_runner_they_ask_for_however_many_started_since(void **state) {
    Rig *rig = *state;
    for (unsigned i = 0; i < PROTO_MAX_RIVALS + 2; i++) {
        AUTO(Run) run = runs_classic(i, 20);
        AUTO_FREE char *name = g_strdup_printf("Runner %u", i);
        client_play(rig_connect(rig, name), run, open_board, 100);
    }
    Client *bob = rig_connect(rig, "Bob");
    session_ask(bob->session, (Message){.type = MSG_WATCH, .watch = {"classic:1", "Runner 0"}});
    rig_pass(rig, SECOND_MS);
    assert_int_equal(count_shown(bob), PROTO_MAX_RIVALS);
    assert_string_equal(bob->slots[0]->name, "Runner 0");
}

static void other_threads_are_shown_who_is_climbing(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 5);
    client_play(ann, run, (LiveStart){.daily = true}, 100);
    rig_pass(rig, 4 * SECOND_MS);
    ServerStatus outlook = monitor_status(rig->server.monitor);
    assert_int_equal(outlook.daily.seed, run->course->sim.seed);
    assert_int_equal(outlook.climber_count, 1);
    assert_string_equal(outlook.climbers[0].name, "Ann");
    assert_string_equal(outlook.climbers[0].board, "daily:2027-01-02");
    assert_in_range(outlook.climbers[0].result.ticks, 200, 240);
    assert_int_equal(monitor_get(rig->server.monitor, METRIC_LIVE_RUNS), 1);

    rig_pass(rig, 2 * SECOND_MS);
    assert_int_equal(monitor_status(rig->server.monitor).climber_count, 0);
    assert_int_equal(monitor_get(rig->server.monitor, METRIC_VERDICTS + VERDICT_STORED), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_late_joiner_gets_a_rivals_run_from_its_first_tick),
        rig_test(a_watcher_who_is_out_of_downloads_still_catches_up),
        rig_test(a_runner_sees_seven_others_and_a_free_slot_is_filled),
        rig_test(rivals_are_bound_to_their_course),
        rig_test(a_runner_is_slowed_once_a_crowd_has_come),
        rig_test(a_watcher_is_shown_the_runner_they_ask_for_however_many_started_since),
        rig_test(other_threads_are_shown_who_is_climbing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
