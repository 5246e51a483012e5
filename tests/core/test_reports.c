/* Players' reports, and bans that have a reason and an end. */
#include "core/players/peer.h"
#include "runs.h"
#include "store/reports.h"

/* The reason for which it is refused, or "". */
static const char *report_name(Client *client, const char *name) {
    Message report = {.type = MSG_REPORT, .report.reason = REPORT_NAME};
    MESSAGE_SET_TEXT(report.report.name, name);
    uint32_t request = session_ask(client->session, report);
    while (!client_last(client, MSG_DONE, request) && !client_last(client, MSG_FAILURE, request)) {
        rig_turn(client->rig);
    }
    const Received *failure = client_last(client, MSG_FAILURE, request);
    return failure ? failure->message.failure.why.reason : "";
}

static guint count_reports(const Rig *rig) {
    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    g_autoptr(GArray) reports = store_reports(reader, NULL);
    return reports->len;
}

static void a_report_counts_once_and_must_be_of_another_player(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    rig_connect(rig, "Rude");
    assert_string_equal(report_name(ann, "Rude"), "");
    assert_string_equal(report_name(ann, "RUDE"), "");
    assert_string_equal(report_name(ann, "Ann"), "refused");
    assert_string_equal(report_name(ann, "Nobody"), "not_found");
    assert_string_equal(report_name(ann, "\xff"), "not_found");
    assert_int_equal(count_reports(rig), 1);
    rig_moderate(rig, (StoreAct){.kind = ACT_RENAME, .name = "Rude", .new_name = "Polite"});
    assert_int_equal(count_reports(rig), 0);
}

static void reports_are_rationed_and_bounded_and_go_with_a_banned_reporter(void **state) {
    Rig *rig = *state;
    Client *others[REPORTS_MAX_OF_PLAYER + 1];
    rig_connect_many(rig, others, REPORTS_MAX_OF_PLAYER + 1);
    Client *ann = rig_connect(rig, "Ann");
    rig_set(rig, "peer.reports=1");
    assert_string_equal(report_name(ann, others[0]->peer->name), "");
    assert_string_equal(report_name(ann, others[1]->peer->name), "rate_limited");
    rig_set(rig, "peer.reports=0");
    for (size_t i = 1; i <= REPORTS_MAX_OF_PLAYER; i++) {
        assert_string_equal(report_name(ann, others[i]->peer->name),
                            i < REPORTS_MAX_OF_PLAYER ? "" : "refused");
    }
    assert_int_equal(count_reports(rig), REPORTS_MAX_OF_PLAYER);
    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Ann"});
    assert_int_equal(count_reports(rig), 0);
}

static const char *goodbye(Client *client) {
    return client_await(client, MSG_GOODBYE, 0)->failure.why.detail;
}

static void a_ban_tells_its_terms_and_ends_by_itself_across_a_restart(void **state) {
    static const char told[] = "you are banned from this server until 2027-01-02 12:01 UTC: macros";
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    rig_connect(rig, "Bob");
    AUTO(Run) run = runs_daily(ann, 1, 2);
    client_submit(ann, run);
    int64_t ends_at = (int64_t)RIG_DAY * 86400 + 12 * 3600 + 60;
    rig_moderate(
        rig, (StoreAct){.kind = ACT_BAN, .name = "Ann", .reason = "macros", .ends_at = ends_at});
    rig_moderate(rig, (StoreAct){.kind = ACT_BAN, .name = "Bob"});
    assert_string_equal(goodbye(ann), told);

    rig_restart(rig);
    Client *cy = rig_connect(rig, "Cy");
    rig_pass(rig, (ends_at - 2) * SECOND_MS - rig->now.unix_ms);
    assert_string_equal(goodbye(rig_dial(rig, "Ann", RIG_HOME)), told);
    assert_int_equal(client_board(cy, run->course->id)->total, 0);
    rig_pass(rig, 4 * SECOND_MS);
    assert_int_equal(client_board(cy, run->course->id)->total, 1);
    assert_false(rig_connect(rig, "Ann")->gone);
    assert_string_equal(goodbye(rig_dial(rig, "Bob", RIG_HOME)), "you are banned from this server");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_report_counts_once_and_must_be_of_another_player),
        rig_test(reports_are_rationed_and_bounded_and_go_with_a_banned_reporter),
        rig_test(a_ban_tells_its_terms_and_ends_by_itself_across_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
