#include "runs.h"

#include <string.h>

static const Named *rename_to(Client *client, const char *name) {
    Message ask = {.type = MSG_RENAME};
    g_strlcpy(ask.name, name, sizeof ask.name);
    return &client_ask(client, ask, MSG_NAMED)->named;
}

static void a_name_belongs_to_a_key_and_a_taken_one_blocks_no_run(void **state) {
    Rig *rig = *state;
    rig_connect(rig, "Ann");
    Client *other = rig_connect(rig, "\u0410NN"); /* a Cyrillic A */
    const Named *named = &client_await(other, MSG_WELCOME, 0)->welcome.named;
    assert_string_equal(named->why.reason, "name_taken");

    AUTO(Run) run = runs_classic(1, 5);
    assert_verdict(client_submit(other, run), VERDICT_STORED, "");
    assert_string_equal(client_board(other, "classic:1")->rows[0].name, named->name);

    assert_string_equal(rename_to(other, "ann")->why.reason, "name_taken");
    assert_string_equal(rename_to(other, "a\nb")->why.reason, "name_invalid");
    assert_string_equal(rename_to(other, "\xff")->why.reason, "name_invalid");
    assert_string_equal(rename_to(other, "")->name, named->name);
    assert_string_equal(rename_to(other, " 山田 ")->name, "山田");
    const BoardRow *row = client_board(other, "classic:1")->rows;
    assert_string_equal(row->name, "山田");
    assert_true(row->mine);
}

static void a_removed_run_takes_its_row_and_its_ghost_with_it(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) honest = runs_classic(1, 5);
    AUTO(Run) cheat = runs_classic(2, 20);
    client_submit(ann, honest);
    Message fetch = {.type = MSG_ASK_RUN, .run = client_submit(ann, cheat)->run};
    StoreAct removal = {.kind = ACT_REMOVE};
    removal.run = fetch.run;
    rig_moderate(rig, removal);

    assert_int_equal(client_board(ann, "classic:1")->rows[0].ticks, 300);
    assert_string_equal(client_ask(ann, fetch, MSG_FAILURE)->failure.why.reason, "not_found");
    client_ask(ann, (Message){MSG_ASK_GHOSTS, .ask_ghosts = {"classic:1", GHOSTS_TOP, 9}},
               MSG_DONE);
    assert_true(blob_equal(client_last(ann, MSG_GHOST, 0)->blob, honest->bytes));
    assert_verdict(client_submit(ann, cheat), VERDICT_REFUSED, "removed");
}

/* Returns the reason that the player is given. */
static const char *moderate_during_a_daily(Rig *rig, StoreActKind kind) {
    Client *ann = rig_connect(rig, "Ann");
    Client *bob = rig_connect(rig, "Bob");
    AUTO(Run) run = runs_daily(ann, 1, 20);
    Message watch = {.type = MSG_WATCH};
    MESSAGE_SET_TEXT(watch.watch.course, run->course->id);
    session_ask(bob->session, watch);
    client_play(ann, run, (LiveStart){.daily = true}, 100);
    rig_pass(rig, 10 * SECOND_MS);
    rig_moderate(rig, (StoreAct){.kind = kind, .name = "Ann"});
    rig_pass(rig, 200);
    assert_true(ann->gone && ((Rival *)bob->rivals->pdata[0])->ended);

    rig_crash(rig);
    assert_int_equal(client_board(rig_connect(rig, "Bob"), "daily")->total, 0);
    return client_await(ann, MSG_GOODBYE, 0)->failure.why.reason;
}

static void a_ban_ends_a_live_run_at_once_and_can_be_undone(void **state) {
    Rig *rig = *state;
    assert_string_equal(moderate_during_a_daily(rig, ACT_BAN), "banned");
    Client *back = rig_dial(rig, "Ann", RIG_HOME);
    const Failure *failure = &client_await(back, MSG_GOODBYE, 0)->failure;
    assert_string_equal(failure->why.reason, "banned");
    assert_false(failure->retry);
    assert_null(client_last(back, MSG_WELCOME, 0));

    rig_moderate(rig, (StoreAct){.kind = ACT_UNBAN, .name = "Ann"});
    assert_false(rig_connect(rig, "Ann")->gone);
}

static void an_erased_player_is_not_brought_back_by_their_live_run(void **state) {
    Rig *rig = *state;
    assert_string_equal(moderate_during_a_daily(rig, ACT_ERASE), "erased");
    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    StorePlayer player;
    assert_false(store_player(reader, "Ann", &player, NULL));
}

static void an_erased_player_is_not_brought_back_by_a_run_on_its_way(void **state) {
    Rig *rig = *state;
    Client *ann = rig_connect(rig, "Ann");
    AUTO(Run) run = runs_daily(ann, 1, 6);
    client_play(ann, run, (LiveStart){.daily = true}, 100);
    rig->store_stalled = true; /* the loop is yet to hear of it */
    assert_true(
        store_moderate(rig->server.store, &(StoreAct){.kind = ACT_ERASE, .name = "Ann"}, NULL));
    rig_pass(rig, 7 * SECOND_MS);
    rig->store_stalled = false;
    rig_restart(rig);

    AUTO(StoreReader) reader = store_reader_new(rig->server.store, NULL);
    StorePlayer player;
    assert_false(store_player(reader, "Ann", &player, NULL));
    assert_int_equal(client_board(rig_connect(rig, "Bob"), "daily")->total, 0);
}

static void a_moderators_new_name_holds_for_a_run_under_way(void **state) {
    Rig *rig = *state;
    AUTO(Run) run = runs_classic(1, 10);
    client_play(rig_connect(rig, "Rude"), run, (LiveStart){0}, 100);
    rig_pass(rig, SECOND_MS);
    rig_moderate(rig, (StoreAct){.kind = ACT_RENAME, .name = "Rude", .new_name = "Polite"});
    rig_pass(rig, SECOND_MS);
    assert_string_equal(monitor_status(rig->server.monitor).climbers[0].name, "Polite");
}

static void a_moderators_new_name_holds_at_once_and_at_the_next_hello(void **state) {
    Rig *rig = *state;
    Client *rude = rig_connect(rig, "Rude");
    rig_moderate(rig, (StoreAct){.kind = ACT_RENAME, .name = "Rude", .new_name = "Polite"});
    assert_string_equal(client_await(rude, MSG_NAMED, 0)->named.name, "Polite");
    const Message *welcome = client_await(rig_connect(rig, "Rude"), MSG_WELCOME, 0);
    assert_string_equal(welcome->welcome.named.name, "Polite");
}

static void changes_of_name_are_rationed(void **state) {
    rig_set(*state, "peer.renames=1");
    Client *ann = rig_connect(*state, "Ann");
    assert_string_equal(rename_to(ann, "Anna")->name, "Anna");
    assert_string_equal(rename_to(ann, "Anna")->why.reason, "");
    const Named *refused = rename_to(ann, "Annie");
    assert_string_equal(refused->why.reason, "rate_limited");
    assert_string_equal(refused->name, "Anna");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_name_belongs_to_a_key_and_a_taken_one_blocks_no_run),
        rig_test(a_removed_run_takes_its_row_and_its_ghost_with_it),
        rig_test(a_ban_ends_a_live_run_at_once_and_can_be_undone),
        rig_test(an_erased_player_is_not_brought_back_by_their_live_run),
        rig_test(an_erased_player_is_not_brought_back_by_a_run_on_its_way),
        rig_test(a_moderators_new_name_holds_for_a_run_under_way),
        rig_test(a_moderators_new_name_holds_at_once_and_at_the_next_hello),
        rig_test(changes_of_name_are_rationed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
