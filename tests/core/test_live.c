#include "base/macros.h"
#include "replay/course_spec.h"
#include "runs.h"

static const LiveStart daily = {.daily = true};
static const Weather rough = {.delay_ms = 75, .jitter_ms = 40, .loss_percent = 5};

static const Verdict *daily_verdict(Client *client, uint32_t request) {
    return &client_await(client, MSG_DAILY_VERDICT, request)->verdict;
}

static const LiveStatus *last_status(Client *client, uint32_t request) {
    return &client_await(client, MSG_LIVE_STATUS, request)->live_status;
}

/* The daily board has the run up to about that second, and the open board all of it, uploaded. */
static void assert_cut(Client *client, uint32_t request, const Run *run, const char *reason,
                       double second) {
    const Verdict *verdict = daily_verdict(client, request);
    const LiveStatus *status = last_status(client, request);
    assert_false(status->counting);
    assert_string_equal(status->why.reason, reason);
    assert_in_range(status->tick, (second - 0.3) * 60, (second + 0.1) * 60);

    AUTO(Run) part = runs_cut(run, status->tick, ORIGIN_PLAYED);
    assert_verdict(verdict, VERDICT_STORED, "");
    assert_true(result_equal(&verdict->result, &part->content.claim));
    const Verdict *uploaded = client_submit(client, run);
    assert_verdict(uploaded, VERDICT_STORED, "");
    assert_false(uploaded->live);
    assert_int_equal(client_board(client, "daily")->rows[0].ticks, status->tick);
    assert_int_equal(client_board(client, run->course->id)->rows[0].ticks,
                     run->content.claim.ticks);
}

static void honest_runs_stay_live_through_delay_loss_and_an_outage(void **state) {
    Rig *rig = *state;
    Client *clients[12];
    Run *runs[COUNT_OF(clients)];
    uint32_t requests[COUNT_OF(clients)];
    rig_connect_many(rig, clients, COUNT_OF(clients));
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        runs[i] = runs_daily(clients[i], i, 40);
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        /* The last outage covers the run's end. */
        clients[i]->weather = rough;
        clients[i]->weather.outage_from_ms = rig->now.steady_ms + 3300 * (int64_t)(i + 1);
        clients[i]->weather.outage_until_ms = clients[i]->weather.outage_from_ms + 5000;
        requests[i] = client_play(clients[i], runs[i], daily, 100);
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        const Verdict *open = &client_await(clients[i], MSG_VERDICT, requests[i])->verdict;
        const Verdict *dated = daily_verdict(clients[i], requests[i]);
        assert_verdict(open, VERDICT_STORED, "");
        assert_verdict(dated, VERDICT_STORED, "");
        assert_true(open->live && dated->live && last_status(clients[i], requests[i])->counting);
        assert_true(result_equal(&dated->result, &runs[i]->content.claim));
        assert_memory_equal(&open->run, &dated->run, sizeof open->run);
        run_unref(runs[i]);
    }
    assert_int_equal(client_board(clients[0], "daily")->total, COUNT_OF(clients));
}

static void assert_live_to_the_end(Client *client, uint32_t request, const Run *run) {
    assert_true(client_await(client, MSG_VERDICT, request)->verdict.live);
    assert_string_equal(last_status(client, request)->why.reason, "");
    assert_true(result_equal(&daily_verdict(client, request)->result, &run->content.claim));
}

static void a_thousand_honest_runs_survive_a_bad_link_and_slow_motion_does_not(void **state) {
    enum {
        HONEST = 100,
        PLAYERS = HONEST + 2,
        ROUNDS = 10
    };
    Rig *rig = *state;
    if (rig->server.url) {
        skip(); /* it is long, and no database has a part in it */
    }
    Client *clients[PLAYERS];
    Run *runs[PLAYERS];
    uint32_t requests[PLAYERS];
    for (size_t i = 0; i < PLAYERS; i++) {
        AUTO_FREE char *name = g_strdup_printf("Player %zu", i);
        clients[i] = rig_connect(rig, name);
        runs[i] = runs_daily(clients[i], i, 30);
        clients[i]->weather = (Weather){.delay_ms = 300, .loss_percent = 5};
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < PLAYERS; i++) {
            requests[i] = client_play(clients[i], runs[i], daily, i < HONEST ? 100 : 90);
        }
        for (size_t i = 0; i < HONEST; i++) {
            assert_live_to_the_end(clients[i], requests[i], runs[i]);
        }
        for (size_t i = HONEST; i < PLAYERS; i++) {
            assert_in_range(daily_verdict(clients[i], requests[i])->result.ticks, 1, 12 * 60);
            assert_string_equal(last_status(clients[i], requests[i])->why.reason, "too_slow");
        }
    }
    for (size_t i = 0; i < PLAYERS; i++) {
        run_unref(runs[i]);
    }
}

static void an_outage_of_up_to_ten_seconds_is_forgiven_wherever_it_falls(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 15);
    const int64_t outages_ms[][2] = {
        {0, 700}, {0, 10000}, {50, 10050}, {3000, 13000}, {14000, 24000}};
    for (size_t i = 0; i < COUNT_OF(outages_ms); i++) {
        ann->weather = (Weather){.delay_ms = 75,
                                 .outage_from_ms = rig->now.steady_ms + outages_ms[i][0],
                                 .outage_until_ms = rig->now.steady_ms + outages_ms[i][1]};
        assert_live_to_the_end(ann, client_play(ann, run, daily, 100), run);
    }
}

/* Nothing more gets through, and the server may not know. The player dials again from elsewhere. */
static Client *move_away(Client *client, const char *name, bool noticed, int64_t away_ms) {
    client->weather.outage_until_ms = client->rig->now.steady_ms + HOUR_MS;
    if (noticed) {
        client_cut(client);
    }
    rig_pass(client->rig, away_ms);
    return rig_dial(client->rig, name, RIG_HOME);
}

static void a_player_who_reconnects_from_another_address_carries_on_the_run(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *watcher = rig_connect(rig, "Bob");
    AUTO(Run) run = runs_daily(ann, 1, 30);
    Message watch = {.type = MSG_WATCH};
    MESSAGE_SET_TEXT(watch.watch.course, run->course->id);
    session_ask(watcher->session, watch);

    uint32_t request = client_play(ann, run, daily, 100);
    for (int noticed = 0; noticed < 2; noticed++) {
        rig_pass(rig, 3030);
        Client *moved = move_away(ann, "Ann", noticed, PROTO_HOLD_UP_MS);
        request = client_resume(moved, ann);
        ann = moved;
    }
    assert_live_to_the_end(ann, request, run);
    rig_pass(rig, SECOND_MS);
    assert_int_equal(watcher->rivals->len, 1);
    assert_saw(watcher, "Ann", run);
    assert_int_equal(ann->rivals->len, 0);
}

static void a_player_who_is_back_too_late_keeps_what_was_live(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 20);
    client_play(ann, run, daily, 100);
    rig_pass(rig, 5 * SECOND_MS);
    Client *back = move_away(ann, "Ann", true, 12 * SECOND_MS);
    assert_int_equal(monitor_get(rig->server.monitor, METRIC_LIVE_RUNS), 0);
    uint32_t request = client_resume(back, ann);
    assert_verdict(&client_await(back, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "upload");
    assert_string_equal(last_status(back, request)->why.reason, "lost");
    assert_null(client_last(back, MSG_DAILY_VERDICT, request));
    assert_in_range(client_board(back, "daily")->rows[0].ticks, 5 * 60 - 7, 5 * 60);
}

/* The server has all of the run, and its verdict is sent into a dead link or is not ready yet. */
static void reconnect_after_the_end(Rig *rig, const char *name, bool is_saved_first) {
    Client *old = rig_connect(rig, name);
    AUTO(Run) run = runs_daily(old, g_str_hash(name), 3);
    client_play(old, run, daily, 100);
    rig_pass(rig, SECOND_MS);
    Client *back = rig_connect(rig, name);
    rig->store_stalled = true;
    rig_pass(rig, 3 * SECOND_MS);
    client_cut(old);
    rig->store_stalled = !is_saved_first;
    rig_pass(rig, 5 * SECOND_MS);

    old->playing = run_ref(run);
    uint32_t request = client_resume(back, old);
    assert_true(last_status(back, request)->counting);
    rig->store_stalled = false;
    const Verdict *verdict = daily_verdict(back, request);
    assert_verdict(verdict, VERDICT_STORED, "");
    assert_true(result_equal(&verdict->result, &run->content.claim));
    assert_int_not_equal(verdict->rank, 0);
}

static void a_daily_verdict_follows_its_player_to_a_new_connection(void **state) {
    reconnect_after_the_end(*state, "Ann", true);
    reconnect_after_the_end(*state, "Bob", false);
}

static void only_its_own_player_can_carry_on_a_run(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Run) anns = runs_daily(ann, 1, 5);
    AUTO(Run) bobs = runs_daily(bob, 2, 5);
    uint32_t request = client_play(ann, anns, daily, 100);
    rig_pass(rig, SECOND_MS);
    assert_live_to_the_end(bob, client_play(bob, bobs, ann->start, 100), bobs);
    assert_live_to_the_end(ann, request, anns);
}

static void slow_motion_counts_only_until_the_lag_went_over(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 40);
    uint32_t request = client_play(ann, run, daily, 90);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "upload");
    assert_cut(ann, request, run, "too_slow", 9.85); /* t/0.9 - t = 1 + t/100 */
}

static void keys_further_ahead_than_a_hold_up_explains_stop_counting_at_once(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 40);
    uint32_t request = client_play(ann, run, daily, 200);
    rig_pass(*state, 11500);
    assert_false(last_status(ann, request)->counting);
    assert_cut(ann, request, run, "too_fast", 22.45); /* t - t/2 = 10 + 1 + t/100 */
}

static void a_pause_ends_the_live_part(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 40);
    uint32_t request = client_play(ann, run, daily, 100);
    rig_pass(*state, 12 * SECOND_MS);
    session_live_end(ann->session, LIVE_PAUSED, NULL);
    assert_cut(ann, request, run, "paused", 12);
}

static void a_runner_who_falls_silent_is_told_without_sending_more(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 40);
    uint32_t request = client_play(ann, run, daily, 100);
    rig_pass(rig, 8 * SECOND_MS);
    ann->speed_percent = 0;
    rig_pass(rig, 10900);
    assert_true(last_status(ann, request)->counting);
    rig_pass(rig, 400);
    assert_false(last_status(ann, request)->counting);
    assert_cut(ann, request, run, "too_slow", 8);
}

static void an_old_start_does_not_count_again(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) first = runs_daily(ann, 1, 5);
    AUTO(Run) second = runs_daily(ann, 2, 20);
    LiveStart start = {.daily = true, .nonce = {42}};
    assert_verdict(daily_verdict(ann, client_play(ann, first, start, 100)), VERDICT_STORED, "");

    Client *again = rig_connect(rig, "Ann");
    uint32_t request = client_play(again, second, start, 100);
    assert_verdict(daily_verdict(again, request), VERDICT_REFUSED, "replayed");
    assert_false(last_status(again, request)->counting);
    assert_verdict(&client_await(again, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "upload");
    assert_int_equal(client_board(again, "daily")->rows[0].ticks, 5 * 60);
}

static void an_upload_never_reaches_the_daily_board(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 10);
    assert_verdict(client_submit(ann, run), VERDICT_STORED, "");
    assert_int_equal(client_board(ann, "daily")->total, 0);
}

static void a_live_run_is_judged_by_its_keys_and_its_origin(void **state) {
    Rig *rig = *state;
    Client *ann = rig_dial(rig, "Ann", RIG_HOME);
    AUTO(Run) run = runs_classic(1, 3);
    RunContent content = run->content;
    content.claim.height_px += 500;
    AUTO(Run) boastful = run_new_from_content(run->course, &content, NULL);
    uint32_t request = client_play(ann, boastful, (LiveStart){0}, 100);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_REFUSED,
                   "false_claim");
    request = client_play(ann, run, (LiveStart){.origin = ORIGIN_BOT}, 100);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_REFUSED, "origin");
    request = client_play(ann, run, (LiveStart){.origin = ORIGIN_PRACTICE}, 100);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_REFUSED, "practice");
    assert_int_equal(client_board(ann, "classic:1")->total, 0);
}

static void a_run_that_crosses_midnight_belongs_to_the_day_it_started(void **state) {
    Rig *rig = *state;
    rig->now.unix_ms = (int64_t)(RIG_DAY + 1) * DAY_MS - 5 * SECOND_MS;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 10);
    assert_verdict(daily_verdict(ann, client_play(ann, run, daily, 100)), VERDICT_STORED, "");
    assert_int_equal(client_board(ann, "daily:2027-01-02")->rows[0].ticks, 600);
    assert_string_equal(client_board(ann, "daily")->name, "daily:2027-01-03");
    assert_int_equal(client_board(ann, "daily")->total, 0);

    rig_pass(rig, 5 * SECOND_MS);
    assert_verdict(daily_verdict(ann, client_play(ann, run, daily, 100)), VERDICT_REFUSED,
                   "wrong_day");
}

static void a_start_that_is_held_up_past_midnight_keeps_its_day(void **state) {
    Rig *rig = *state;
    rig->now.unix_ms = (int64_t)(RIG_DAY + 1) * DAY_MS - SECOND_MS;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 10);
    ann->weather.outage_until_ms = rig->now.steady_ms + 9 * SECOND_MS;
    assert_live_to_the_end(ann, client_play(ann, run, daily, 100), run);
    assert_int_equal(client_board(ann, "daily:2027-01-02")->total, 1);
}

static void players_are_told_when_the_servers_day_changes(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    rig_pass(rig, SECOND_MS);
    assert_null(client_last(ann, MSG_DAILY, 0));
    rig->now.unix_ms += DAY_MS;
    rig_pass(rig, SECOND_MS);
    assert_int_equal(client_last(ann, MSG_DAILY, 0)->message.daily.day, RIG_DAY + 1);
}

static void a_seed_is_secret_until_its_day_and_stays_the_same_after(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Message ask = {.type = MSG_ASK_DAILY, .day = DAY_TODAY};
    Daily today = client_ask(ann, ask, MSG_DAILY)->daily;
    assert_int_equal(today.day, RIG_DAY);
    assert_in_range(today.left_ms, 12 * HOUR_MS - SECOND_MS, 12 * HOUR_MS);
    ask.day = RIG_DAY + 1;
    assert_string_equal(client_ask(ann, ask, MSG_FAILURE)->failure.why.reason, "not_found");

    rig->now.unix_ms += DAY_MS;
    assert_int_not_equal(client_ask(ann, ask, MSG_DAILY)->daily.seed, today.seed);
    ask.day = RIG_DAY;
    Daily past = client_ask(ann, ask, MSG_DAILY)->daily;
    assert_int_equal(past.seed, today.seed);
    assert_int_equal(past.left_ms, 0);
}

static Daily ask_daily(Client *client, int32_t day) {
    return client_ask(client, (Message){.type = MSG_ASK_DAILY, .day = day}, MSG_DAILY)->daily;
}

static void a_day_that_has_a_board_keeps_its_tower_and_its_rules(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Daily played = ask_daily(ann, RIG_DAY);
    Daily unplayed = ask_daily(ann, RIG_DAY - 1);
    AUTO(Run) run = runs_daily(ann, 1, 2);
    assert_verdict(daily_verdict(ann, client_play(ann, run, daily, 100)), VERDICT_STORED, "");

    rig->server.secret = (DailySecret){"made anew: the first was lost"};
    rig_restart(rig);
    ann = rig_connect(rig, "Ann");
    assert_int_equal(ask_daily(ann, DAY_TODAY).seed, played.seed);
    assert_int_not_equal(ask_daily(ann, RIG_DAY - 1).seed, unplayed.seed);

    Db *other = rig_lock_database(rig);
    db_run(other, "UPDATE boards SET course = 'rush:5@7' WHERE name != course", NULL);
    db_run(other, "UPDATE event_courses SET course = 'rush:5@7'", NULL);
    assert_true(db_finish(other, NULL));
    db_close(other);
    rig->now.unix_ms += DAY_MS;
    rig_restart(rig);
    ann = rig_connect(rig, "Ann");
    assert_int_equal(ask_daily(ann, RIG_DAY).rules_id, 7);
    assert_int_equal(ask_daily(ann, DAY_TODAY).rules_id, played.rules_id);
}

/* Interrupts a daily run after that long, and returns the ticks that stand on the daily board. */
static uint32_t interrupt(Rig *rig, const char *name, int64_t after_ms, void (*how)(Rig *rig)) {
    Client *client = rig_connect(rig, name);
    AUTO(Run) run = runs_daily(client, g_str_hash(name), 30);
    client_play(client, run, daily, 100);
    rig_pass(rig, after_ms);
    how(rig);

    Client *back = rig_connect(rig, name);
    assert_verdict(client_submit(back, run), VERDICT_STORED, "");
    const BoardPage *page = client_board(back, "daily");
    assert_int_equal(page->total, client_board(back, run->course->id)->total);
    assert_int_not_equal(page->own_rank, 0);
    return page->rows[page->own_rank - 1].ticks;
}

static void cut_the_link(Rig *rig) {
    client_cut(rig->clients->pdata[rig->clients->len - 1]);
    rig_pass(rig, PROTO_HOLD_UP_MS + 2 * SECOND_MS);
}

static void the_live_part_stands_after_a_disconnect_or_a_shutdown(void **state) {
    assert_in_range(interrupt(*state, "Ann", 15000, cut_the_link), 15 * 60 - 7, 15 * 60);
    assert_in_range(interrupt(*state, "Bob", 15000, rig_restart), 15 * 60 - 7, 15 * 60);
}

static void a_crash_costs_a_daily_score_at_most_five_seconds(void **state) {
    for (int second = 10; second < 16; second++) {
        AUTO_FREE char *name = g_strdup_printf("Player %d", second);
        uint32_t ticks = interrupt(*state, name, second * SECOND_MS, rig_crash);
        assert_in_range(ticks, (second - 5) * 60, second * 60);
    }
}

static void a_daily_run_waits_out_a_locked_database(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 3);
    Db *lock = rig_lock_database(rig);
    uint32_t request = client_play(ann, run, daily, 100);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "storage");
    assert_verdict(daily_verdict(ann, request), VERDICT_RETRY, "storage");
    db_close(lock);
    rig_pass(rig, SECOND_MS);
    assert_verdict(daily_verdict(ann, request), VERDICT_STORED, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(honest_runs_stay_live_through_delay_loss_and_an_outage),
        rig_test(a_thousand_honest_runs_survive_a_bad_link_and_slow_motion_does_not),
        rig_test(an_outage_of_up_to_ten_seconds_is_forgiven_wherever_it_falls),
        rig_test(a_player_who_reconnects_from_another_address_carries_on_the_run),
        rig_test(a_player_who_is_back_too_late_keeps_what_was_live),
        rig_test(a_daily_verdict_follows_its_player_to_a_new_connection),
        rig_test(only_its_own_player_can_carry_on_a_run),
        rig_test(slow_motion_counts_only_until_the_lag_went_over),
        rig_test(keys_further_ahead_than_a_hold_up_explains_stop_counting_at_once),
        rig_test(a_pause_ends_the_live_part),
        rig_test(a_runner_who_falls_silent_is_told_without_sending_more),
        rig_test(an_old_start_does_not_count_again),
        rig_test(an_upload_never_reaches_the_daily_board),
        rig_test(a_live_run_is_judged_by_its_keys_and_its_origin),
        rig_test(a_run_that_crosses_midnight_belongs_to_the_day_it_started),
        rig_test(a_start_that_is_held_up_past_midnight_keeps_its_day),
        rig_test(players_are_told_when_the_servers_day_changes),
        rig_test(a_seed_is_secret_until_its_day_and_stays_the_same_after),
        rig_test(a_day_that_has_a_board_keeps_its_tower_and_its_rules),
        rig_test(the_live_part_stands_after_a_disconnect_or_a_shutdown),
        rig_test(a_crash_costs_a_daily_score_at_most_five_seconds),
        rig_test(a_daily_run_waits_out_a_locked_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
