#include "base/macros.h"
#include "runs.h"

static const Verdict *submit_bytes(Client *client, const void *data, size_t size) {
    AUTO(Blob) bytes = blob_copy(data, size);
    return &client_await(client, MSG_VERDICT, session_submit(client->session, bytes))->verdict;
}

static void a_run_is_stored_ranked_and_still_there_after_a_restart(void **state) {
    Rig *rig = *state;
    AUTO(Run) low = runs_classic(1, 10);
    AUTO(Run) high = runs_classic(2, 40);
    assert_int_equal(client_submit(rig_connect(rig, "Ann"), low)->rank, 1);
    const Verdict *verdict = client_submit(rig_connect(rig, "Bob"), high);
    assert_verdict(verdict, VERDICT_STORED, "");
    assert_true(result_equal(&verdict->result, &high->content.claim));
    assert_int_equal(verdict->rank, 1);
    assert_int_equal(verdict->total, 2);
    assert_false(verdict->live);

    rig_crash(rig);
    const BoardPage *page = client_board(rig_connect(rig, "Ann"), "classic:1");
    assert_int_equal(page->count, 2);
    assert_string_equal(page->rows[0].name, "Bob");
    assert_int_equal(page->rows[0].height_px, high->content.claim.height_px);
    assert_false(page->rows[0].mine);
    assert_true(page->rows[1].mine);
    assert_int_equal(page->own_rank, 2);
}

static void a_resend_is_harmless_and_a_worse_run_changes_nothing(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) best = runs_classic(1, 30);
    AUTO(Run) worse = runs_classic(2, 5);
    const Verdict *first = client_submit(ann, best);
    const Verdict *again = client_submit(ann, best);
    assert_verdict(again, VERDICT_DUPLICATE, "");
    assert_memory_equal(&again->run, &first->run, sizeof first->run);
    assert_verdict(client_submit(ann, worse), VERDICT_NOT_BEST, "");
    assert_memory_equal(&client_board(ann, "classic:1")->rows[0].run, &first->run, RUN_ID_SIZE);
}

static void each_kind_of_bad_run_is_refused_with_its_reason(void **state) {
    Client *ann = rig_connect(*state, "Ann");
    AUTO(Run) good = runs_classic(1, 20);
    size_t size = good->bytes->size;
    const uint8_t *bytes = good->bytes->data;
    assert_verdict(submit_bytes(ann, "", 0), VERDICT_REFUSED, "empty");
    assert_verdict(submit_bytes(ann, bytes, size - 1), VERDICT_REFUSED, "malformed");

    RunContent content = good->content;
    content.claim.height_px += 1;
    AUTO(Run) boastful = run_new_from_content(good->course, &content, NULL);
    assert_verdict(client_submit(ann, boastful), VERDICT_REFUSED, "false_claim");

    AUTO_FREE uint8_t *changed = g_memdup2(bytes, size);
    changed[good->content.checks - bytes + CHECK_SIZE] ^= 1;
    const Verdict *altered = submit_bytes(ann, changed, size);
    assert_verdict(altered, VERDICT_REFUSED, "desync");
    assert_int_equal(altered->tick, 2 * CHECK_TICKS);

    changed[0] = 100;
    assert_verdict(submit_bytes(ann, changed, size), VERDICT_REFUSED, "newer_version");

    assert_int_equal(client_board(ann, "classic:1")->total, 0);
    assert_verdict(client_submit(ann, good), VERDICT_STORED, "");
}

static void assert_rejected(Client *client) {
    assert_string_equal(client_await(client, MSG_GOODBYE, 0)->failure.why.reason, "malformed");
    rig_turn(client->rig);
    assert_true(client->gone);
}

static void a_message_that_breaks_the_protocol_ends_that_connection_alone(void **state) {
    Rig *rig = *state;
    Client *honest = rig_connect(rig, "Ann");
    const uint8_t piece[PROTO_PIECE_SIZE] = {0};
    const Message out_of_turn[] = {
        {.type = MSG_HELLO},
        {.type = MSG_PIECE, .piece = {piece, 1}},
        {.type = MSG_LIVE_END},
        {.type = MSG_DONE},
    };
    for (size_t i = 0; i < COUNT_OF(out_of_turn); i++) {
        Client *client = rig_connect(rig, "Bob");
        session_ask(client->session, out_of_turn[i]);
        assert_rejected(client);
    }

    Client *junk = rig_connect(rig, "Bob");
    client_send_raw(junk, "\xff\xff\xff", 3);
    assert_rejected(junk);

    Client *oversized = rig_connect(rig, "Bob");
    uint8_t data[32];
    ByteWriter writer = bytes_writer(data, sizeof data);
    bytes_write_varint(&writer, MSG_SUBMIT);
    bytes_write_varint(&writer, 2);
    bytes_write_varint(&writer, PROTO_MAX_BLOB + 1);
    bytes_write_blob(&writer, "x", 1);
    client_send_raw(oversized, data, writer.size);
    assert_rejected(oversized);

    AUTO(Run) run = runs_classic(1, 5);
    assert_verdict(client_submit(honest, run), VERDICT_STORED, "");
}

static void a_peer_that_says_nothing_or_stops_half_way_is_dismissed(void **state) {
    Rig *rig = *state;
    Client *silent = rig_dial(rig, "Ann", RIG_HOME);
    pipe_clear(&silent->up);
    assert_rejected(silent);

    Client *stalled = rig_connect(rig, "Bob");
    const uint8_t piece[PROTO_PIECE_SIZE] = {0};
    session_ask(stalled->session,
                (Message){.type = MSG_SUBMIT, .blob = {1 << 20, {piece, sizeof piece}}});
    assert_string_equal(client_await(stalled, MSG_GOODBYE, 0)->failure.why.reason, "stalled");
    rig_turn(rig);
    assert_int_equal(monitor_get(rig->server.monitor, METRIC_QUEUED_BYTES), 0);
}

static void a_six_hour_run_travels_both_ways_and_holds_nobody_up(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Run) longest = runs_longest();
    AUTO(Run) brief = runs_classic(1, 60);
    uint32_t request = session_submit(ann->session, longest->bytes);
    while (monitor_get(rig->server.monitor, METRIC_TICKS) == 0) {
        rig_turn(rig);
    }
    assert_verdict(client_submit(bob, brief), VERDICT_STORED, "");
    assert_in_range(monitor_get(rig->server.monitor, METRIC_TICKS), 0, SIM_MAX_TICKS / 10);

    const Verdict *verdict = &client_await(ann, MSG_VERDICT, request)->verdict;
    assert_verdict(verdict, VERDICT_STORED, "");
    assert_int_equal(verdict->result.end, END_LIMIT);
    client_ask(bob, (Message){.type = MSG_ASK_RUN, .run = verdict->run}, MSG_DONE);
    assert_true(blob_equal(client_last(bob, MSG_GHOST, 0)->blob, longest->bytes));
}

static void the_origin_rule_depends_on_the_address_and_the_setting(void **state) {
    Rig *rig = *state;
    AUTO(Run) played = runs_classic(1, 10);
    AUTO(Run) practice = runs_cut(played, 600, ORIGIN_PRACTICE);
    AUTO(Run) edited = runs_cut(played, 100, ORIGIN_EDITED);
    AUTO(Run) bot = runs_cut(played, 300, ORIGIN_BOT);
    Client *near = rig_connect(rig, "Ann");
    Client *far = rig_dial(rig, "Bob", RIG_HOME);
    assert_verdict(client_submit(near, practice), VERDICT_REFUSED, "practice");
    assert_verdict(client_submit(far, edited), VERDICT_REFUSED, "origin");
    assert_verdict(client_submit(far, bot), VERDICT_REFUSED, "origin");
    assert_verdict(client_submit(near, bot), VERDICT_STORED, "");
    assert_int_equal(client_board(near, "classic:1")->rows[0].origin, ORIGIN_BOT);

    rig_set(rig, "server.bots=anyone");
    assert_verdict(client_submit(far, edited), VERDICT_STORED, "");
    assert_verdict(client_submit(far, practice), VERDICT_REFUSED, "practice");
    rig_set(rig, "server.bots=nobody");
    assert_verdict(client_submit(near, edited), VERDICT_REFUSED, "origin");
    assert_verdict(client_submit(far, played), VERDICT_STORED, "");
}

static void a_locked_database_means_retry_while_reads_go_on(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) first = runs_classic(1, 5);
    AUTO(Run) second = runs_classic(2, 20);
    client_submit(ann, first);

    Db *lock = rig_lock_database(rig);
    assert_verdict(client_submit(ann, second), VERDICT_RETRY, "storage");
    assert_int_equal(client_board(rig_connect(rig, "Ann"), "classic:1")->rows[0].ticks, 300);
    db_close(lock);
    assert_verdict(client_submit(ann, second), VERDICT_STORED, "");
}

static void a_shutdown_gives_every_run_a_verdict_and_keeps_those_it_acknowledged(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    uint32_t requests[12];
    rig->store_stalled = true;
    for (uint32_t i = 0; i < COUNT_OF(requests); i++) {
        AUTO(Course) course = course_new_climb(MODE_CLASSIC, i);
        AUTO(Run) run = runs_climb(course, 1, 2);
        requests[i] = session_submit(ann->session, run->bytes);
    }
    rig_pass(rig, SECOND_MS);
    assert_null(client_last(ann, MSG_VERDICT, 0));
    rig->store_stalled = false;
    rig_restart(rig);
    assert_true(client_await(ann, MSG_GOODBYE, 0)->failure.retry);

    Client *again = rig_connect(rig, "Ann");
    unsigned stored = 0;
    for (uint32_t i = 0; i < COUNT_OF(requests); i++) {
        VerdictStatus status = client_await(ann, MSG_VERDICT, requests[i])->verdict.status;
        AUTO_FREE char *board = g_strdup_printf("classic:%u", i);
        assert_int_equal(status,
                         client_board(again, board)->total ? VERDICT_STORED : VERDICT_RETRY);
        stored += status == VERDICT_STORED;
    }
    assert_in_range(stored, 1, COUNT_OF(requests) - 1);
}

static void requests_sent_before_the_welcome_are_answered_after_it(void **state) {
    Rig *rig = *state;
    AUTO(Run) run = runs_classic(1, 5);
    rig->store_stalled = true;
    Client *ann = rig_dial(rig, "Ann", RIG_HOME);
    uint32_t request = client_play(ann, run, (LiveStart){0}, 100);
    rig_pass(rig, 3 * SECOND_MS);
    assert_int_equal(ann->inbox->len, 0);
    rig->store_stalled = false;
    const Verdict *verdict = &client_await(ann, MSG_VERDICT, request)->verdict;
    assert_verdict(verdict, VERDICT_STORED, "");
    assert_true(verdict->live);
    assert_int_equal(((Received *)ann->inbox->pdata[0])->message.type, MSG_WELCOME);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_run_is_stored_ranked_and_still_there_after_a_restart),
        rig_test(a_resend_is_harmless_and_a_worse_run_changes_nothing),
        rig_test(each_kind_of_bad_run_is_refused_with_its_reason),
        rig_test(a_message_that_breaks_the_protocol_ends_that_connection_alone),
        rig_test(a_peer_that_says_nothing_or_stops_half_way_is_dismissed),
        rig_test(a_six_hour_run_travels_both_ways_and_holds_nobody_up),
        rig_test(the_origin_rule_depends_on_the_address_and_the_setting),
        rig_test(a_locked_database_means_retry_while_reads_go_on),
        rig_test(a_shutdown_gives_every_run_a_verdict_and_keeps_those_it_acknowledged),
        rig_test(requests_sent_before_the_welcome_are_answered_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
