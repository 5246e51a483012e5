/* Two cores on one PostgreSQL database. Each has a clock of its own, and stands still while the
 * other is waited for. */
#include "core/players/devices.h"
#include "runs.h"
#include "store/event_changes.h"

#include <string.h>

typedef struct {
    Rig *east, *west;
} Pair;

static int pair_setup(void **state) {
    Pair *pair = g_new(Pair, 1);
    rig_setup(state);
    *pair = (Pair){*state, rig_new_beside(*state)};
    *state = pair;
    return 0;
}

static int pair_teardown(void **state) {
    AUTO_FREE Pair *pair = *state;
    rig_teardown(&(void *){pair->west});
    return rig_teardown(&(void *){pair->east});
}

/* An answer with ranks brings in the other server's changes first. */
static void hear_news(Rig *rig) {
    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    g_array_unref(store_recent_records(reader, 1, NULL));
    rig_pass(rig, 5 * RIG_TURN_MS);
}

/* Long enough for all that is done twice a second. */
static void tell(Rig *from, Rig *to) {
    rig_pass(from, MONITOR_PUBLISH_MS + 5 * RIG_TURN_MS);
    hear_news(to);
}

static void run_sql(const Rig *rig, const char *sql) {
    AUTO(Db) db = test_database_open(NULL, rig->server.url);
    AUTO(Error) error = NULL;
    db_script(db, sql);
    db_check(db, &error);
    assert_no_error(error);
}

static const char *goodbye(Client *client) {
    return client_await(client, MSG_GOODBYE, 0)->failure.why.reason;
}

static const Message *act(Client *client, DeviceAction action, MessageType answer) {
    return client_ask(client, (Message){MSG_DEVICE_ACTION, .device_action = action}, answer);
}

static const char *join_code(Client *client) {
    return act(client, (DeviceAction){.verb = DEVICES_MAKE_JOIN_CODE}, MSG_DEVICES)->devices.code;
}

static DeviceAction entering(const char *code) {
    DeviceAction action = {.verb = DEVICES_ENTER_CODE};
    MESSAGE_SET_TEXT(action.code, code);
    return action;
}

static Client *connect_device(Rig *rig, const char *device) {
    Client *client = rig_dial_as(rig, device, (Hello){0}, RIG_LOOPBACK);
    client_await(client, MSG_WELCOME, 0);
    return client;
}

static void what_one_device_does_reaches_the_others_on_another_server(void **state) {
    const Pair *pair = *state;
    Client *ann = rig_connect(pair->east, "Ann");
    Client *phone = connect_device(pair->west, "phone");
    act(connect_device(pair->east, "phone"), entering(join_code(ann)), MSG_DEVICES);
    hear_news(pair->west);
    assert_string_equal(goodbye(phone), REASON_DEVICE_JOINED);

    phone = connect_device(pair->west, "phone");
    client_ask(ann, (Message){MSG_RENAME, .name = "Anne"}, MSG_NAMED);
    client_ask(ann, (Message){MSG_SHARE_PROGRESS, .progress = {.look = 2, .sets_look = true}},
               MSG_PROGRESS);
    hear_news(pair->west);
    assert_string_equal(client_await(phone, MSG_NAMED, 0)->named.name, "Anne");
    assert_int_equal(client_await(phone, MSG_PROGRESS, 0)->progress.look, 2);

    join_code(ann);
    hear_news(pair->west);
    assert_int_equal(client_await(phone, MSG_DEVICES, 0)->devices.count, 2);
    act(ann, (DeviceAction){DEVICES_REMOVE, .key = phone->key}, MSG_DEVICES);
    hear_news(pair->west);
    assert_string_equal(goodbye(phone), REASON_DEVICE_REMOVED);
}

static void a_server_that_has_missed_changes_checks_its_players_again(void **state) {
    const Pair *pair = *state;
    Client *players[5];
    rig_connect_many(pair->west, players, G_N_ELEMENTS(players));
    run_sql(pair->west, "UPDATE players SET banned = TRUE WHERE id = 1;"
                        "UPDATE players SET name = 'Bea' WHERE id = 2;"
                        "DELETE FROM devices WHERE player IN (3, 4);"
                        "DELETE FROM players WHERE id = 4;"
                        "UPDATE changes SET token = 0");
    hear_news(pair->west);
    assert_string_equal(goodbye(players[0]), "banned");
    assert_string_equal(client_await(players[1], MSG_NAMED, 0)->named.name, "Bea");
    assert_string_equal(goodbye(players[2]), REASON_DEVICE_REMOVED);
    assert_string_equal(goodbye(players[3]), "erased");
    assert_false(players[1]->gone || players[4]->gone);
}

static void set_both(const Pair *pair, const char *assignment) {
    rig_set(pair->east, assignment);
    rig_set(pair->west, assignment);
}

static const Verdict *upload(Client *client, uint64_t seed) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, seed);
    AUTO(Run) run = runs_climb(course, seed, 2);
    return client_submit(client, run);
}

static void an_address_has_one_budget_on_all_servers(void **state) {
    const Pair *pair = *state;
    set_both(pair, "address.identities=2");
    set_both(pair, "address.boards=1");
    set_both(pair, "address.stored_kib=6"); /* 3 at once */
    Client *ann = rig_dial(pair->east, "Ann", RIG_SCHOOL);
    assert_verdict(upload(ann, 1), VERDICT_STORED, "");
    assert_verdict(upload(rig_dial(pair->east, "Bob", RIG_SCHOOL), 2), VERDICT_RETRY,
                   "rate_limited");
    tell(pair->east, pair->west);

    assert_string_equal(goodbye(rig_dial(pair->west, "Cy", RIG_SCHOOL)), "rate_limited");
    Client *bob = rig_dial(pair->west, "Bob", RIG_SCHOOL);
    assert_contains(upload(bob, 2)->why.detail, "new boards");
    for (uint32_t seconds = 3; seconds <= 4; seconds++) {
        AUTO(Run) better = runs_classic(9, 2 * seconds);
        assert_verdict(client_submit(bob, better), VERDICT_STORED, "");
    }
    tell(pair->west, pair->east);
    assert_contains(upload(ann, 1)->why.detail, "bytes of runs");
    assert_verdict(upload(rig_dial(pair->east, "Di", RIG_HOME), 2), VERDICT_STORED, "");
}

static void guesses_at_one_server_count_at_the_other_and_lengthen_its_codes(void **state) {
    const Pair *pair = *state;
    set_both(pair, "peer.guesses=0");
    set_both(pair, "peer.requests=0");
    Client *guessers[] = {rig_connect(pair->east, "Eve"), rig_connect(pair->west, "Mal")};
    Client *ann = rig_connect(pair->east, "Ann");
    const char *short_code = join_code(ann);
    Message guess = {MSG_DEVICE_ACTION, .device_action = entering("AAAA-AAAA")};
    for (size_t i = 0; i < 2; i++) {
        for (int count = 0; count < DEVICES_GUESSES_A_MINUTE * 2 / 3; count++) {
            session_ask(guessers[i]->session, guess);
        }
        tell(guessers[i]->rig, guessers[1 - i]->rig);
    }
    assert_true(strlen(join_code(ann)) > strlen(short_code));
}

static void a_live_run_cannot_be_handed_in_on_another_server(void **state) {
    const Pair *pair = *state;
    AUTO(Run) run = runs_classic(1, 30);
    client_play(rig_connect(pair->east, "Ann"), run, (LiveStart){0}, 100);
    rig_pass(pair->east, 20 * SECOND_MS);
    tell(pair->east, pair->west);
    AUTO(Run) watched = runs_cut(run, 20 * SIM_TICKS_PER_SECOND, ORIGIN_PLAYED);
    assert_verdict(client_submit(rig_connect(pair->west, "Bob"), watched), VERDICT_REFUSED,
                   "copied");
}

static EventPhase phase_of(Rig *rig, const char *name) {
    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    StoreEvent event;
    assert_true(store_find_event(reader, name, clock_unix_seconds(rig->now), &event, NULL));
    return event.phase;
}

static void change_cup(Rig *rig, StoreEventVerb verb, int64_t closes_at) {
    StoreEventChange change = {
        verb,
        {"cup", "Cup", .closes_at = closes_at, .courses = {{"classic:1@1"}}, .course_count = 1},
        .now = clock_unix_seconds(rig->now)};
    assert_true(store_change_event(rig->server.store, &change, NULL));
}

static void an_event_waits_for_every_server_and_counts_runs_up_to_one_moment(void **state) {
    const Pair *pair = *state;
    Client *ann = rig_connect(pair->west, "Ann");
    change_cup(pair->east, EVENT_VERB_CREATE, INT32_MAX);
    hear_news(pair->west);
    AUTO(Run) run = runs_classic(1, 20);
    int64_t began_ms = pair->west->now.unix_ms;
    client_play(ann, run, (LiveStart){.daily = false}, 100);
    rig_pass(pair->west, 8 * SECOND_MS);

    rig_pass(pair->east, 3 * SECOND_MS); /* so the west hears of the close 5 s late */
    int64_t ticks_in_time =
        (clock_unix_seconds(pair->east->now) * SECOND_MS - began_ms) * 60 / 1000;
    change_cup(pair->east, EVENT_VERB_CLOSE, 0);
    rig_pass(pair->east, 3 * SECOND_MS);
    assert_int_equal(phase_of(pair->east, "cup"), EVENT_PHASE_CLOSING);
    hear_news(pair->west);
    rig_pass(pair->west, SECOND_MS);
    assert_int_equal(phase_of(pair->east, "cup"), EVENT_PHASE_FINAL);
    assert_in_range(client_board(ann, "event:cup:1")->rows[0].ticks, ticks_in_time - 3,
                    ticks_in_time);
}

static void an_event_waits_for_the_drafts_of_a_server_that_has_died(void **state) {
    const Pair *pair = *state;
    Client *ann = rig_connect(pair->west, "Ann");
    change_cup(pair->east, EVENT_VERB_CREATE, clock_unix_seconds(pair->east->now) + 8);
    hear_news(pair->west);
    AUTO(Run) run = runs_classic(1, 20);
    client_play(ann, run, (LiveStart){.daily = false}, 100);
    rig_pass(pair->west, 5 * SECOND_MS);
    run_sql(pair->east, "CREATE TABLE kept AS SELECT * FROM drafts; UPDATE kept SET server = 7;"
                        "INSERT INTO servers (id, seen_at) VALUES (7, now())");
    core_server_stop(&pair->west->server);
    run_sql(pair->east, "DELETE FROM entries; DELETE FROM runs; DELETE FROM fingerprints; "
                        "DELETE FROM boards; INSERT INTO drafts SELECT * FROM kept");
    rig_pass(pair->east, 10 * SECOND_MS);
    assert_int_equal(phase_of(pair->east, "cup"), EVENT_PHASE_CLOSING);

    run_sql(pair->east, "DELETE FROM servers WHERE id = 7");
    while (phase_of(pair->east, "cup") == EVENT_PHASE_CLOSING) {
        rig_pass(pair->east, SECOND_MS);
    }
    assert_int_equal(client_board(rig_connect(pair->east, "Bob"), "event:cup:1")->total, 1);
}

static const Verdict *play_daily(Client *client, Run *run) {
    uint32_t request = client_play(client, run, (LiveStart){.daily = true}, 100);
    return &client_await(client, MSG_DAILY_VERDICT, request)->verdict;
}

static void a_dailys_first_run_settles_its_tower_and_its_freeze_ends_it_for_all(void **state) {
    const Pair *pair = *state;
    pair->west->server.secret.bytes[0]++; /* as if its release drew towers otherwise */
    rig_restart(pair->west);
    Client *ann = rig_connect(pair->east, "Ann");
    Client *bob = rig_connect(pair->west, "Bob");
    AUTO(Run) first = runs_daily(ann, 1, 2);
    AUTO(Run) other = runs_daily(bob, 2, 2);
    uint32_t request = client_play(bob, other, (LiveStart){.daily = true}, 100);
    rig_pass(pair->west, SECOND_MS);
    assert_verdict(play_daily(ann, first), VERDICT_STORED, "");
    assert_verdict(&client_await(bob, MSG_DAILY_VERDICT, request)->verdict, VERDICT_REFUSED,
                   "wrong_day");
    tell(pair->west, pair->west);
    rig_pass(pair->west, MONITOR_PUBLISH_MS);
    assert_int_equal(client_last(bob, MSG_DAILY, 0)->message.daily.seed, first->course->sim.seed);
    AUTO(Run) second = runs_daily(bob, 2, 2);
    assert_verdict(play_daily(bob, second), VERDICT_STORED, "");

    run_sql(pair->east, "UPDATE events SET frozen = TRUE");
    AUTO(Run) late = runs_daily(bob, 3, 6);
    assert_verdict(play_daily(bob, late), VERDICT_REFUSED, "wrong_day");
}

static void while_the_database_is_away_only_a_connected_device_can_log_in(void **state) {
    Rig *rig = ((Pair *)*state)->east;
    Client *ann = rig_connect(rig, "Ann");
    act(connect_device(rig, "phone"), entering(join_code(ann)), MSG_DEVICES);
    Client *phone = connect_device(rig, "phone");
    client_cut(rig_connect(rig, "Bob"));
    AUTO(Run) run = runs_daily(phone, 1, 3);
    client_play(phone, run, (LiveStart){.daily = true}, 100);
    rig_pass(rig, SECOND_MS);

    test_database_set_away(rig->server.url, true);
    assert_true(client_await(rig_dial(rig, "Bob", RIG_HOME), MSG_GOODBYE, 0)->failure.retry);
    assert_true(client_ask(ann, (Message){MSG_RENAME, .name = "Anne"}, MSG_FAILURE)->failure.retry);
    assert_true(client_ask(ann, (Message){.type = MSG_ASK_RUN}, MSG_FAILURE)->failure.retry);
    client_cut(phone);
    Client *back = connect_device(rig, "phone");
    assert_string_equal(client_await(back, MSG_WELCOME, 0)->welcome.named.name, "Ann");
    uint32_t request = client_resume(back, phone);
    assert_verdict(&client_await(back, MSG_DAILY_VERDICT, request)->verdict, VERDICT_RETRY,
                   "storage");

    test_database_set_away(rig->server.url, false);
    while (!store_health(rig->server.store).is_reachable) {
        g_usleep(1000);
    }
    rig_pass(rig, SECOND_MS);
    assert_true(client_board(ann, "daily")->rows[0].mine);
}

#define pair_test(test) cmocka_unit_test_setup_teardown(test, pair_setup, pair_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        pair_test(what_one_device_does_reaches_the_others_on_another_server),
        pair_test(a_server_that_has_missed_changes_checks_its_players_again),
        pair_test(an_address_has_one_budget_on_all_servers),
        pair_test(guesses_at_one_server_count_at_the_other_and_lengthen_its_codes),
        pair_test(a_live_run_cannot_be_handed_in_on_another_server),
        pair_test(an_event_waits_for_every_server_and_counts_runs_up_to_one_moment),
        pair_test(an_event_waits_for_the_drafts_of_a_server_that_has_died),
        pair_test(a_dailys_first_run_settles_its_tower_and_its_freeze_ends_it_for_all),
        pair_test(while_the_database_is_away_only_a_connected_device_can_log_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
