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

static void slow_motion_counts_only_until_the_lag_went_over(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 40);
    uint32_t request = client_play(ann, run, daily, 90);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "upload");
    assert_cut(ann, request, run, "too_slow", 9.85); /* t/0.9 - t = 1 + t/100 */
}

static void keys_fed_faster_than_the_clock_stop_counting_at_once(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 40);
    uint32_t request = client_play(ann, run, daily, 125);
    rig_pass(*state, 4500);
    assert_false(last_status(ann, request)->counting);
    assert_cut(ann, request, run, "too_fast", 5.25); /* t - t/1.25 = 1 + t/100 */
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

    assert_verdict(daily_verdict(ann, client_play(ann, run, daily, 100)), VERDICT_REFUSED,
                   "wrong_day");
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

    rig->secret = (DailySecret){"made anew, as the first was lost"};
    rig_restart(rig);
    ann = rig_connect(rig, "Ann");
    assert_int_equal(ask_daily(ann, DAY_TODAY).seed, played.seed);
    assert_int_not_equal(ask_daily(ann, RIG_DAY - 1).seed, unplayed.seed);

    sqlite3 *other = rig_lock_database(rig);
    const char *other_rules = "UPDATE boards SET course = 'rush:5@7' WHERE name != course; COMMIT";
    assert_int_equal(sqlite3_exec(other, other_rules, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(other);
    rig->now.unix_ms += DAY_MS;
    rig_restart(rig);
    ann = rig_connect(rig, "Ann");
    assert_int_equal(ask_daily(ann, RIG_DAY).rules_id, 7);
    assert_int_equal(ask_daily(ann, DAY_TODAY).rules_id, RULES_CURRENT_ID);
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
    sqlite3 *lock = rig_lock_database(rig);
    uint32_t request = client_play(ann, run, daily, 100);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "storage");
    assert_null(client_last(ann, MSG_DAILY_VERDICT, request));
    sqlite3_close(lock);
    assert_verdict(daily_verdict(ann, request), VERDICT_STORED, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(honest_runs_stay_live_through_delay_loss_and_an_outage),
        rig_test(slow_motion_counts_only_until_the_lag_went_over),
        rig_test(keys_fed_faster_than_the_clock_stop_counting_at_once),
        rig_test(a_pause_ends_the_live_part),
        rig_test(a_runner_who_falls_silent_is_told_without_sending_more),
        rig_test(an_old_start_does_not_count_again),
        rig_test(an_upload_never_reaches_the_daily_board),
        rig_test(a_live_run_is_judged_by_its_keys_and_its_origin),
        rig_test(a_run_that_crosses_midnight_belongs_to_the_day_it_started),
        rig_test(a_seed_is_secret_until_its_day_and_stays_the_same_after),
        rig_test(a_day_that_has_a_board_keeps_its_tower_and_its_rules),
        rig_test(the_live_part_stands_after_a_disconnect_or_a_shutdown),
        rig_test(a_crash_costs_a_daily_score_at_most_five_seconds),
        rig_test(a_daily_run_waits_out_a_locked_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
