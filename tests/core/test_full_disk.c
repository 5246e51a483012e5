/* Daily runs on a server that is short of room, or cannot write at all. */

#include "runs.h"

static const LiveStart daily = {.daily = true};

static void restart_full(Rig *rig, uint64_t margin_bytes) {
    rig->server.store_options = (StoreOptions){.max_pages = 1, .margin_bytes = margin_bytes};
    rig_restart(rig);
}

static const Verdict *daily_verdict(Client *client, uint32_t request) {
    return &client_await(client, MSG_DAILY_VERDICT, request)->verdict;
}

static void a_daily_run_is_kept_in_the_reserve_and_outlasts_a_restart(void **state) {
    Rig *rig = *state;
    restart_full(rig, 1 << 20);
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 3);
    uint32_t request = client_play(ann, run, daily, 100);
    assert_verdict(daily_verdict(ann, request), VERDICT_STORED, "");
    assert_verdict(&client_await(ann, MSG_VERDICT, request)->verdict, VERDICT_RETRY, "storage");
    rig_restart(rig);
    assert_int_equal(client_board(rig_connect(rig, "Ann"), "daily")->rows[0].ticks, 3 * 60);
}

static void without_a_reserve_a_daily_run_is_refused_at_its_start(void **state) {
    Rig *rig = *state;
    restart_full(rig, 0);
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 3);
    uint32_t request = client_play(ann, run, daily, 100);
    assert_verdict(daily_verdict(ann, request), VERDICT_REFUSED, "storage");
    assert_in_range(ann->ticks_played, 0, 10);
    assert_false(client_await(ann, MSG_LIVE_STATUS, request)->live_status.counting);
}

static void a_shutdown_tells_the_player_whose_daily_run_it_could_not_save(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 1);
    Db *lock = rig_lock_database(rig);
    uint32_t request = client_play(ann, run, daily, 100);
    assert_verdict(daily_verdict(ann, request), VERDICT_RETRY, "storage");
    rig_restart(rig);
    db_close(lock);
    client_await(ann, MSG_GOODBYE, 0);
    assert_verdict(daily_verdict(ann, request), VERDICT_REFUSED, "storage");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_daily_run_is_kept_in_the_reserve_and_outlasts_a_restart),
        rig_test(without_a_reserve_a_daily_run_is_refused_at_its_start),
        rig_test(a_shutdown_tells_the_player_whose_daily_run_it_could_not_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
