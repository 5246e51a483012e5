#include "desktop_rig.h"
#include "relay.h"

static void a_changed_key_gets_nothing_until_it_is_trusted(void **state) {
    DesktopRig *rig = *state;
    desktop_rig_start_server(rig, "data");
    Game *game = desktop_rig_join(rig, "Ada", rig->server.text);
    desktop_rig_stop_server(rig);
    desktop_rig_start_server(rig, "other data");
    GAME_UNTIL(game, game_status(game)->state == ONLINE_KEY_CHANGED);
    AUTO_FREE char *shown = g_strdup(game_status(game)->new_fingerprint);
    assert_string_not_equal(shown, game_status(game)->fingerprint);
    AUTO(Run) run = game_make_run(rig->course, 1, 300);
    game_submit(game, run);

    connection_trust_new_key(game->online->connection);
    GAME_UNTIL(game,
               game->verdicts[VERDICT_STORED] == 1 && desktop_rig_count_journals(rig, "Ada") == 0);
    desktop_rig_close_game(game);
    assert_string_equal(game_status(desktop_rig_join(rig, "Ada", rig->server.text))->fingerprint,
                        shown);
}

static void an_identity_is_carried_to_another_profile_in_a_file(void **state) {
    DesktopRig *rig = *state;
    desktop_rig_start_server(rig, "data");
    Game *ada = desktop_rig_join(rig, "Ada", rig->server.text);
    Game *other = desktop_rig_join(rig, "Bo", rig->server.text);
    AUTO_FREE char *path = g_build_filename(rig->folder, "me.key", NULL);
    connection_export_identity(ada->online->connection, path);
    GAME_UNTIL(ada, ada->notices[NOTICE_IDENTITY] == 1);
    connection_import_identity(other->online->connection, path);
    GAME_UNTIL(other, g_str_equal(game_status(other)->name, "Ada"));
}

/* What tests/platform/link.c assumes of real sockets. */
static void a_lossy_link_carries_runs_through_an_outage_and_a_change_of_port(void **state) {
    DesktopRig *rig = *state;
    desktop_rig_start_server(rig, "data");
    AUTO(Relay) relay = relay_new(rig->server.address, (RelayWeather){20, 10, 5}, 1);
    Game *game = desktop_rig_join(rig, "Ada", relay_address(relay));
    relay_cut(relay, true);
    game_play(game, rig->course, RUN_OPEN, 1, SIM_TICKS_PER_SECOND / 2, 1);
    GAME_UNTIL(game, game->played);
    relay_cut(relay, false);
    GAME_UNTIL(game, game->notices[NOTICE_VERDICT] == 1);
    assert_true(result_equal(&game->verdict.result, &game->played->content.claim));

    unsigned logins = game->notices[NOTICE_CONNECTED];
    AUTO(Run) run = game_make_run(rig->course, 2, 10 * SIM_TICKS_PER_SECOND);
    relay_rebind(relay);
    game_submit_and_await_verdict(game, run);
    assert_true(result_equal(&game->verdict.result, &run->content.claim));
    assert_true(game->notices[NOTICE_CONNECTED] > logins);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(a_changed_key_gets_nothing_until_it_is_trusted),
        DESKTOP_TEST(an_identity_is_carried_to_another_profile_in_a_file),
        DESKTOP_TEST(a_lossy_link_carries_runs_through_an_outage_and_a_change_of_port),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
