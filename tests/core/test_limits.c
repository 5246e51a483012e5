#include "base/macros.h"
#include "replay/recorder.h"
#include "runs.h"

static void handshakes_are_rationed_by_address_with_loopback_left_out(void **state) {
    Rig *rig = *state;
    rig_set(rig, "address.handshakes=2");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(core_admit(rig->server.core, RIG_SCHOOL), i < 2);
        assert_true(core_admit(rig->server.core, RIG_LOOPBACK));
    }
    assert_true(core_admit(rig->server.core, RIG_HOME));
    rig_pass(rig, 30 * SECOND_MS);
    assert_true(core_admit(rig->server.core, RIG_SCHOOL));

    rig_set(rig, "limits.loopback=yes");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(core_admit(rig->server.core, RIG_LOOPBACK), i < 2);
    }
}

static void an_ipv6_network_shares_its_limits_and_its_loopback_is_left_out(void **state) {
    Rig *rig = *state;
    rig_set(rig, "address.handshakes=1");
    IpAddress address = {{0x20, 0x01, 0x0d, 0xb8, [15] = 1}};
    assert_true(core_admit(rig->server.core, address));
    address.bytes[8]++;
    assert_false(core_admit(rig->server.core, address));
    address.bytes[7]++;
    assert_true(core_admit(rig->server.core, address));
    for (int i = 0; i < 2; i++) {
        assert_true(core_admit(rig->server.core, (IpAddress){{[15] = 1}}));
    }
}

static void ignore_message(void *context, uint64_t connection, const uint8_t *data, size_t size) {
    (void)context, (void)connection, (void)data, (void)size;
}

static void add_up_closed(void *sum, uint64_t connection) {
    *(uint64_t *)sum += connection;
}

static void a_second_transport_may_bring_any_number_of_peers(void **state) {
    const uint64_t count = 70000;
    const uint64_t first = UINT64_C(1) << 40;
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    uint64_t closed = 0;
    Transport second = {&closed, ignore_message, NULL, add_up_closed};
    for (uint64_t i = 0; i < count; i++) {
        core_join(rig->server.core, &second, first + i, RIG_HOME, &(PlayerKey){{0}});
    }
    assert_int_equal(client_board(ann, "classic:1")->total, 0);
    assert_int_equal(monitor_get(rig->server.monitor, METRIC_PEERS), count + 1);

    rig->now.steady_ms += MINUTE_MS; /* none of them has said hello */
    rig_turn(rig);
    assert_int_equal(closed, count * first + count * (count - 1) / 2);
    assert_false(ann->gone);
}

static void new_identities_are_rationed_and_known_players_still_get_in(void **state) {
    Rig *rig = *state;
    rig_set(rig, "address.identities=1");
    Client *ann = rig_dial(rig, "Ann", RIG_SCHOOL);
    client_await(ann, MSG_WELCOME, 0);
    client_cut(ann);
    rig_pass(rig, 5 * MINUTE_MS); /* the address is remembered with nobody connected */
    const Failure *failure =
        &client_await(rig_dial(rig, "Bob", RIG_SCHOOL), MSG_GOODBYE, 0)->failure;
    assert_true(failure->retry);
    assert_contains(failure->why.detail, "too many new players from your address");
    client_await(rig_dial(rig, "Ann", RIG_SCHOOL), MSG_WELCOME, 0);
    client_await(rig_dial(rig, "Bob", RIG_HOME), MSG_WELCOME, 0);
}

static void submissions_are_rationed_by_peer_and_by_address(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.submissions=1");
    rig_set(rig, "address.submissions=2");
    AUTO(Run) run = runs_classic(1, 3);
    AUTO(Run) longest = runs_longest();
    Client *ann = rig_dial(rig, "Ann", RIG_SCHOOL);
    assert_verdict(client_submit(ann, run), VERDICT_STORED, "");
    assert_verdict(client_submit(ann, longest), VERDICT_RETRY, "rate_limited");
    assert_verdict(client_submit(rig_dial(rig, "Bob", RIG_SCHOOL), run), VERDICT_STORED, "");
    assert_verdict(client_submit(rig_dial(rig, "Cy", RIG_SCHOOL), run), VERDICT_RETRY,
                   "rate_limited");
    rig_pass(rig, MINUTE_MS);
    assert_verdict(client_submit(ann, run), VERDICT_DUPLICATE, "");
}

static void a_players_limits_outlast_the_connection(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.boards=1");
    for (uint64_t seed = 1; seed <= 2; seed++) {
        AUTO(Course) course = course_new_climb(MODE_CLASSIC, seed);
        AUTO(Run) run = runs_climb(course, 1, 2);
        Client *ann = rig_connect(rig, "Ann");
        assert_int_equal(client_submit(ann, run)->status,
                         seed == 1 ? VERDICT_STORED : VERDICT_RETRY);
        client_cut(ann);
        rig_pass(rig, 2 * MINUTE_MS);
    }
}

/* Shuffles on the spot on a board of its own. Each step takes a byte. */
static Run *shuffle(uint32_t seed, uint32_t steps) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, seed);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    for (uint32_t step = 0; step < steps; step++) {
        recorder_hold(recorder, step % 2 ? KEYS_LEFT : KEYS_RIGHT, 1, NULL);
    }
    return recorder_run(recorder, NULL);
}

static const Verdict *submit_shuffle(Rig *rig, uint32_t seed, IpAddress address) {
    AUTO_FREE char *name = g_strdup_printf("Player %u", seed);
    AUTO(Run) run = shuffle(seed, 2500); /* 3 KiB with its row */
    Client *client = rig_dial(rig, name, address);
    const Verdict *verdict = client_submit(client, run);
    client_cut(client);
    return verdict;
}

static void stored_bytes_are_rationed_by_address_and_come_back_over_a_day(void **state) {
    Rig *rig = *state;
    assert_int_equal(rig->server.settings->policy.address.rates[LIMIT_STORED], 64 * 1024);
    rig_set(rig, "address.stored_kib=20"); /* 10 at once, and 10 over the day */
    for (uint32_t seed = 1; seed <= 3; seed++) {
        assert_verdict(submit_shuffle(rig, seed, RIG_SCHOOL), VERDICT_STORED, "");
        assert_verdict(submit_shuffle(rig, seed, seed < 3 ? RIG_SCHOOL : RIG_HOME),
                       VERDICT_DUPLICATE, "");
    }
    assert_verdict(submit_shuffle(rig, 4, RIG_SCHOOL), VERDICT_RETRY, "rate_limited");
    assert_verdict(submit_shuffle(rig, 5, RIG_HOME), VERDICT_STORED, "");
    rig->now.steady_ms += DAY_MS / 5 - MINUTE_MS; /* it lacks 2 KiB of the 10 */
    assert_verdict(submit_shuffle(rig, 4, RIG_SCHOOL), VERDICT_RETRY, "rate_limited");
    rig->now.steady_ms += MINUTE_MS;
    assert_verdict(submit_shuffle(rig, 4, RIG_SCHOOL), VERDICT_STORED, "");
}

static void a_restart_gives_no_new_budget_and_an_ordinary_run_writes_no_meter(void **state) {
    Rig *rig = *state;
    AUTO(Db) db = test_database_open(rig->server.folder, rig->server.url);
    assert_verdict(submit_shuffle(rig, 9, RIG_HOME), VERDICT_STORED, "");
    rig_pass(rig, SECOND_MS);
    assert_int_equal(db_run(db, "SELECT count(*) FROM meters", NULL), 0);

    rig_set(rig, "address.stored_kib=20");
    for (uint32_t seed = 1; seed <= 3; seed++) {
        assert_verdict(submit_shuffle(rig, seed, RIG_SCHOOL), VERDICT_STORED, "");
    }
    rig_restart(rig);
    assert_verdict(submit_shuffle(rig, 4, RIG_SCHOOL), VERDICT_RETRY, "rate_limited");
    rig->now.unix_ms += DAY_MS / 4;
    rig_restart(rig);
    assert_verdict(submit_shuffle(rig, 4, RIG_SCHOOL), VERDICT_STORED, "");
}

static void an_idle_server_forgets_the_meter_of_an_address_that_owes_nothing(void **state) {
    Rig *rig = *state;
    AUTO(Db) db = test_database_open(rig->server.folder, rig->server.url);
    rig_set(rig, "address.stored_kib=20");
    assert_verdict(submit_shuffle(rig, 1, RIG_SCHOOL), VERDICT_STORED, "");
    rig_pass(rig, SECOND_MS);
    assert_int_equal(db_run(db, "SELECT count(*) FROM meters", NULL), 1);
    rig->now.unix_ms += DAY_MS;
    rig_pass(rig, MINUTE_MS + SECOND_MS);
    assert_int_equal(db_run(db, "SELECT count(*) FROM meters", NULL), 0);
}

static void no_24_hours_store_more_than_the_daily_budget(void **state) {
    Rig *rig = *state;
    rig_set(rig, "address.stored_kib=24");
    uint32_t stored = 0;
    for (int hour = 0; hour <= 24; hour += 2, rig->now.steady_ms += 2 * HOUR_MS) {
        while (submit_shuffle(rig, stored + 1, RIG_SCHOOL)->status == VERDICT_STORED) {
            stored++;
        }
    }
    assert_int_equal(3 * stored, 24);
}

static void a_long_run_costs_only_its_compressed_size(void **state) {
    Rig *rig = *state;
    AUTO(Run) longest = runs_longest();
    rig_set(rig, "peer.stored_kib=2600"); /* at once, one of them as it is sent, but not two */
    Client *ann = rig_connect(rig, "Ann");
    assert_verdict(client_submit(ann, longest), VERDICT_STORED, "");
    assert_verdict(client_submit(ann, longest), VERDICT_DUPLICATE, "");
}

static void a_daily_run_is_kept_past_the_budget_and_the_next_cannot_start(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.stored_kib=1");
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) other = runs_classic(1, 2);
    assert_verdict(client_submit(ann, other), VERDICT_STORED, "");
    AUTO(Run) run = runs_daily(ann, 1, 2);
    uint32_t first = client_play(ann, run, (LiveStart){.daily = true}, 100);
    assert_verdict(&client_await(ann, MSG_DAILY_VERDICT, first)->verdict, VERDICT_STORED, "");
    uint32_t second = client_play(ann, run, (LiveStart){.daily = true}, 100);
    assert_verdict(&client_await(ann, MSG_DAILY_VERDICT, second)->verdict, VERDICT_REFUSED,
                   "rate_limited");
}

static void ticks_are_rationed_before_they_are_simulated(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.ticks=1000");
    AUTO(Run) run = runs_classic(1, 10);
    Client *ann = rig_connect(rig, "Ann");
    assert_verdict(client_submit(ann, run), VERDICT_STORED, "");
    assert_verdict(client_submit(ann, run), VERDICT_RETRY, "rate_limited");
    assert_int_equal(monitor_get(rig->server.monitor, METRIC_TICKS), 600);
}

static void new_boards_are_rationed_even_in_a_burst_and_old_ones_are_not(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.boards=2");
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    Run *runs[4];
    uint32_t requests[COUNT_OF(runs)];
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        AUTO(Course) course = course_new_climb(MODE_CLASSIC, i);
        runs[i] = runs_climb(course, 1, 2);
        requests[i] = session_submit(ann->session, runs[i]->bytes);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const Verdict *verdict = &client_await(ann, MSG_VERDICT, requests[i])->verdict;
        assert_int_equal(verdict->status, i < 2 ? VERDICT_STORED : VERDICT_RETRY);
        assert_verdict(client_submit(bob, runs[i]), VERDICT_STORED, "");
    }
    assert_verdict(client_submit(ann, runs[3]), VERDICT_STORED, "");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        run_unref(runs[i]);
    }
}

static void downloads_are_rationed_by_their_size(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.download_kib=1000");
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) longest = runs_longest();
    Message ask = {.type = MSG_ASK_RUN, .run = client_submit(ann, longest)->run};
    client_ask(ann, ask, MSG_DONE);
    assert_string_equal(client_ask(ann, ask, MSG_FAILURE)->failure.why.reason, "rate_limited");
    rig_pass(rig, MINUTE_MS);
    client_ask(ann, ask, MSG_DONE);
}

static Client *announce_upload(Rig *rig, const char *player, IpAddress address, size_t kib) {
    Client *client = rig_dial(rig, player, address);
    const uint8_t piece[PROTO_PIECE_SIZE] = {0};
    Message head = {.type = MSG_SUBMIT, .blob = {kib * 1024, {piece, sizeof piece}}};
    client_await(client, MSG_WELCOME, 0);
    session_ask(client->session, head);
    rig_turn(rig);
    return client;
}

static bool is_told_busy(const Client *client) {
    const Received *answer = client_last(client, MSG_VERDICT, 0);
    return answer && g_str_equal(answer->message.verdict.why.reason, "busy");
}

static void memory_is_capped_and_an_ordinary_run_always_has_room(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.queued_kib=1000");
    rig_set(rig, "address.queued_kib=1500");
    rig_set(rig, "limits.queued_kib=2000");
    assert_true(is_told_busy(announce_upload(rig, "Ann", RIG_SCHOOL, 1001)));
    assert_false(is_told_busy(announce_upload(rig, "Ann", RIG_SCHOOL, 990)));
    assert_true(is_told_busy(announce_upload(rig, "Bob", RIG_SCHOOL, 990)));
    assert_false(is_told_busy(announce_upload(rig, "Bob", RIG_HOME, 990)));
    assert_true(is_told_busy(announce_upload(rig, "Cy", RIG_LOOPBACK, 100)));

    rig_set(rig, "limits.queued_kib=1");
    AUTO(Run) run = runs_classic(1, 120);
    assert_verdict(client_submit(rig_dial(rig, "Di", RIG_SCHOOL), run), VERDICT_STORED, "");
}

static void a_full_server_ends_only_live_runs_that_are_longer_than_any_daily(void **state) {
    Rig *rig = *state;
    rig_set(rig, "limits.queued_kib=1");
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) longest = runs_longest();
    AUTO(Run) run = runs_cut(longest, 25000, ORIGIN_PLAYED); /* a key change on each tick */
    uint32_t request = client_play(ann, run, (LiveStart){0}, 100);
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "upload");
    const LiveStatus *status = &client_await(ann, MSG_LIVE_STATUS, request)->live_status;
    assert_string_equal(status->why.reason, "busy");
    /* Ten minutes of ten messages and six key changes a second are 9,600 spans. */
    assert_in_range(status->tick, 9600, 25000);
}

static void requests_are_rationed_and_a_flood_ends_the_connection(void **state) {
    Rig *rig = *state;
    rig_set(rig, "peer.requests=1");
    rig_set(rig, "peer.messages=100");
    Client *ann = rig_connect(rig, "Ann");
    Message ask = {.type = MSG_ASK_LEVELS};
    client_ask(ann, ask, MSG_DONE);
    assert_true(client_ask(ann, ask, MSG_FAILURE)->failure.retry);
    for (int i = 0; i < 100; i++) {
        session_cancel(ann->session, 1);
    }
    assert_string_equal(client_await(ann, MSG_GOODBYE, 0)->failure.why.reason, "rate_limited");
}

static void a_full_store_queue_means_retry(void **state) {
    Rig *rig = *state;
    rig->server.store_options.queue_jobs = 1;
    rig_restart(rig);
    rig_pass(rig, 1500); /* the start has reads of its own, which take turns */
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_classic(1, 3);
    rig->store_stalled = true;
    uint32_t first = session_submit(ann->session, run->bytes);
    assert_verdict(client_submit(ann, run), VERDICT_RETRY, "busy");
    rig->store_stalled = false;
    assert_verdict(&client_await(ann, MSG_VERDICT, first)->verdict, VERDICT_STORED, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(handshakes_are_rationed_by_address_with_loopback_left_out),
        rig_test(an_ipv6_network_shares_its_limits_and_its_loopback_is_left_out),
        rig_test(a_second_transport_may_bring_any_number_of_peers),
        rig_test(new_identities_are_rationed_and_known_players_still_get_in),
        rig_test(submissions_are_rationed_by_peer_and_by_address),
        rig_test(a_players_limits_outlast_the_connection),
        rig_test(stored_bytes_are_rationed_by_address_and_come_back_over_a_day),
        rig_test(a_restart_gives_no_new_budget_and_an_ordinary_run_writes_no_meter),
        rig_test(an_idle_server_forgets_the_meter_of_an_address_that_owes_nothing),
        rig_test(no_24_hours_store_more_than_the_daily_budget),
        rig_test(a_long_run_costs_only_its_compressed_size),
        rig_test(a_daily_run_is_kept_past_the_budget_and_the_next_cannot_start),
        rig_test(ticks_are_rationed_before_they_are_simulated),
        rig_test(new_boards_are_rationed_even_in_a_burst_and_old_ones_are_not),
        rig_test(downloads_are_rationed_by_their_size),
        rig_test(memory_is_capped_and_an_ordinary_run_always_has_room),
        rig_test(a_full_server_ends_only_live_runs_that_are_longer_than_any_daily),
        rig_test(requests_are_rationed_and_a_flood_ends_the_connection),
        rig_test(a_full_store_queue_means_retry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
