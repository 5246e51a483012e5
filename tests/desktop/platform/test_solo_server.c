#include "desktop/platform/storage.h"
#include "desktop_rig.h"
#include "os/file.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

static void a_second_window_shares_the_solo_server_and_takes_it_over(void **state) {
    DesktopRig *rig = *state;
    Game *first = desktop_rig_join(rig, "Ada", NULL);
    Game *second = desktop_rig_join(rig, "Ada", NULL);
    AUTO(Run) run = game_make_run(rig->course, 1, 300);
    game_submit_and_await_verdict(first, run);
    assert_int_equal(game_own_row(second, rig->course->id).rank, 1);

    desktop_rig_close_game(first);
    GAME_UNTIL(second, second->notices[NOTICE_CONNECTED] == 2);
    assert_int_equal(game_own_row(second, rig->course->id).rank, 1);
}

static void a_solo_server_that_cannot_start_says_why(void **state) {
    DesktopRig *rig = *state;
    AUTO_FREE char *profile = g_build_filename(rig->folder, "Ada", NULL);
    AUTO_FREE char *data = g_build_filename(profile, "solo", NULL);
    g_mkdir(profile, 0700);
    assert_true(file_write(data, "", 0, FILE_MODE_PRIVATE, NULL));
    Game *game = desktop_rig_open_game(rig, "Ada", NULL);
    GAME_UNTIL(game, game_status(game)->state == ONLINE_OFFLINE);
    assert_contains(game_status(game)->problem, "own server did not start");
    assert_contains(game_status(game)->problem, "solo");
}

static void a_friend_joins_a_host_by_the_address_shown(void **state) {
    DesktopRig *rig = *state;
    Game *host = desktop_rig_join(rig, "Ada", NULL);
    connection_set_hosting(host->online->connection, true);
    GAME_UNTIL(host, game_status(host)->share_address[0]);
    Game *friend = desktop_rig_join(rig, "Bo", game_status(host)->share_address);
    assert_string_equal(game_status(friend)->fingerprint, game_status(host)->fingerprint);
    assert_true(game_status(host)->hosting && game_status(host)->share_port > 0);

    connection_set_hosting(host->online->connection, false);
    GAME_UNTIL(friend, game_status(friend)->state == ONLINE_OFFLINE);
}

static void a_journal_that_cannot_be_written_is_reported_and_its_run_still_sent(void **state) {
    DesktopRig *rig = *state;
    Game *game = desktop_rig_open_game(rig, "Ada", NULL);
    AUTO_FREE char *journals = g_build_filename(rig->folder, "Ada", "journal", NULL);
    assert_true(file_write(journals, "", 0, FILE_MODE_PRIVATE, NULL));
    AUTO(Run) run = game_make_run(rig->course, 1, 300);
    game_submit(game, run);
    assert_false(run_store_is_settled(game->profile->runs));
    GAME_UNTIL(game, game->notices[NOTICE_TROUBLE] == 1 && game->verdicts[VERDICT_STORED] == 1);
    assert_contains(game->text[NOTICE_TROUBLE], "cannot be saved");
}

/* This program, started again: it finishes a run, and is killed before it can hear a verdict. */
static void be_the_doomed_game(char *folder) {
    DesktopRig rig = {.folder = folder, .course = course_new_climb(MODE_CLASSIC, 7)};
    Game *game = desktop_rig_join(&rig, "Ada", NULL);
    game_play(game, rig.course, RUN_OPEN, 1, 30, 1000);
    GAME_UNTIL(game, game->played);
    /* It hears nothing more, so the run stays unsent. Closing waits for its writes. */
    desktop_storage_close(game->platform->storage.context);
    raise(SIGKILL);
}

static void the_solo_server_does_not_outlive_a_killed_game(void **state) {
    DesktopRig *rig = *state;
    const char *argv[] = {"/proc/self/exe", rig->folder, NULL};
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    /* No second server can open the same data while the first lives. */
    Game *game = desktop_rig_join(rig, "Ada", NULL);
    GAME_UNTIL(game, game_board_size(game, rig->course->id) == 1);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        be_the_doomed_game(argv[1]);
    }
    const struct CMUnitTest tests[] = {
        DESKTOP_TEST(a_second_window_shares_the_solo_server_and_takes_it_over),
        DESKTOP_TEST(a_solo_server_that_cannot_start_says_why),
        DESKTOP_TEST(a_friend_joins_a_host_by_the_address_shown),
        DESKTOP_TEST(a_journal_that_cannot_be_written_is_reported_and_its_run_still_sent),
        DESKTOP_TEST(the_solo_server_does_not_outlive_a_killed_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
