/* A profile on a small disk of its own, which the test fills. That needs a mount namespace. */
#include "desktop_rig.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mount.h>
#include <unistd.h>

static char *profile_path(const DesktopRig *rig, const char *name) {
    return g_build_filename(rig->folder, "Ada", name, NULL);
}

static int mount_disk(void **state) {
    desktop_rig_setup(state);
    AUTO_FREE char *folder = profile_path(*state, NULL);
    return g_mkdir(folder, 0700) | mount("none", folder, "tmpfs", 0, "size=16m");
}

static int unmount_disk(void **state) {
    AUTO_FREE char *folder = profile_path(*state, NULL);
    return umount2(folder, MNT_DETACH) | desktop_rig_teardown(state);
}

static void fill_disk(const DesktopRig *rig) {
    static const char block[4096];
    AUTO_FREE char *path = profile_path(rig, "filler");
    int filler = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    while (write(filler, block, sizeof block) > 0) {
    }
    assert_int_equal(errno, ENOSPC);
    close(filler);
}

static bool is_settled(const Game *game) {
    return game->profile->replays->loaded && run_store_is_settled(game->profile->runs);
}

static void runs_played_offline_on_a_full_disk_are_kept_and_sent_later(void **state) {
    DesktopRig *rig = *state;
    desktop_rig_start_server(rig, "data");
    Game *game = desktop_rig_join(rig, "Ada", rig->server.text);
    desktop_rig_stop_server(rig);
    for (uint64_t variant = 1; variant <= 3; variant++) {
        GAME_UNTIL(game, game_status(game)->state == ONLINE_OFFLINE && is_settled(game));
        fill_disk(rig);
        game_play(game, rig->course, RUN_OPEN, variant, 600, 1000);
        GAME_UNTIL(game, game->played && (is_settled(game) || game->notices[NOTICE_TROUBLE]));
        assert_string_equal(game->text[NOTICE_TROUBLE], "");
    }
    desktop_rig_close_game(game);

    fill_disk(rig);
    desktop_rig_start_server(rig, "data");
    game = desktop_rig_join(rig, "Ada", rig->server.text);
    GAME_UNTIL(game,
               game->notices[NOTICE_VERDICT] == 3 && desktop_rig_count_journals(rig, "Ada") == 0);
    assert_int_equal(replay_list_count(game->profile->replays), 3);
    assert_int_equal(game->notices[NOTICE_RECOVERED], 0);
    assert_int_equal(game_own_row(game, rig->course->id).rank, 1);
}

static void a_long_run_that_a_crash_ends_on_a_full_disk_is_recovered_whole(void **state) {
    DesktopRig *rig = *state;
    const uint32_t ticks = 10 * 60 * SIM_TICKS_PER_SECOND;
    Game *game = desktop_rig_join(rig, "Ada", NULL);
    GAME_UNTIL(game, is_settled(game));
    fill_disk(rig);
    run_store_begin(game->profile->runs, rig->course, ORIGIN_PRACTICE, (Inputs){0});
    for (uint32_t tick = 0; tick < ticks; tick++) {
        run_store_record(game->profile->runs, KEYS_NONE);
    }
    desktop_rig_close_game(game);

    game = desktop_rig_open_game(rig, "Ada", NULL);
    GAME_UNTIL(game, is_settled(game));
    assert_int_equal(game->notices[NOTICE_RECOVERED], 1);
    assert_int_equal(game->profile->replays->items[0]->run->content.claim.ticks, ticks);
}

static void a_solo_server_on_a_full_disk_says_so(void **state) {
    DesktopRig *rig = *state;
    fill_disk(rig);
    Game *game = desktop_rig_open_game(rig, "Ada", NULL);
    GAME_UNTIL(game, game_status(game)->state == ONLINE_OFFLINE);
    assert_contains(game_status(game)->problem, "own server did not start");
    const char *problem = game_status(game)->problem;
    assert_contains(problem, strstr(problem, ".db:") ? "disk is full" : g_strerror(ENOSPC));
}

/* Starts this program again in a namespace, if the system allows one. */
static void get_own_mounts(const char *program) {
    const char *command[] = {"unshare", "--map-root-user", "--mount", "true", NULL};
    int status = -1;
    g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                 NULL);
    if (status == 0) {
        g_setenv("GHOSTCLIMB_OWN_MOUNTS", "1", TRUE);
        command[3] = program;
        execvp(command[0], (char **)command);
    }
}

static void a_disk_of_our_own_needs_user_namespaces(void **state) {
    (void)state;
    skip();
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    if (!g_getenv("GHOSTCLIMB_OWN_MOUNTS")) {
        get_own_mounts(argv[0]);
        const struct CMUnitTest none[] = {
            cmocka_unit_test(a_disk_of_our_own_needs_user_namespaces)};
        return cmocka_run_group_tests(none, NULL, NULL);
    }
#define TEST(name) cmocka_unit_test_setup_teardown(name, mount_disk, unmount_disk)
    const struct CMUnitTest tests[] = {
        TEST(runs_played_offline_on_a_full_disk_are_kept_and_sent_later),
        TEST(a_long_run_that_a_crash_ends_on_a_full_disk_is_recovered_whole),
        TEST(a_solo_server_on_a_full_disk_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
