/* The whole game on the desktop's platform, with real files and the real solo server. */
#include "files/course_open.h"
#include "game/app/player.h"
#include "net/profile_folder.h"

static int set_up(void **state) {
    Player *player = *state = player_new(NULL);
    player->desktop.server_program = BIN_FOLDER "/ghostclimb-server";
    return 0;
}

static int tear_down(void **state) {
    player_free(*state);
    return 0;
}

/* profile_v1/ was written by the first release, and every later one must open it. Never edit it.
 * Its key guards nothing.
 *
 * Its player met one server, turned the volume down twice, fell from classic:banana at 0.96 m while
 * offline, and had the game killed during a run on classic:7. */
static void every_part_of_a_first_version_profile_is_read(void **state) {
    Player *player = *state;
    const char *original = TESTS_DIR "/desktop/platform/profile_v1/.";
    const char *copy[] = {"cp", "-R", original, player->folder, NULL};
    assert_true(g_spawn_sync(NULL, (char **)copy, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                             NULL, NULL));
    ServerName server;
    assert_true(server_name_parse(&server, "127.0.0.1:42764", NULL));
    assert_true(profile_folder_find_pin(player->folder, &server, NULL));
    assert_true(server.has_fingerprint);
    Identity identity;
    assert_true(profile_folder_identity(player->folder, &identity, NULL));
    AUTO_FREE char *key = g_base64_encode((const guchar *)&identity.key, sizeof identity.key);
    assert_string_equal(key, "ULovPw6D6fTTexGRbG3z7t5z4l/AKwlr0w+B7CghA1E=");

    player_start(player, NULL);
    assert_null(player_sees(player, "settings.ini"));
    assert_int_equal(player->frame.volume_percent, 60);
    assert_sees(player, "Recovered an interrupted run");
    player_wait_for(player, "Your 0.96 m on Classic “banana” is verified");
    player_wait_for(player, "on Classic 7 is verified");
    AUTO(Course) course = course_open("classic:banana", NULL, NULL, NULL);
    assert_non_null(replay_list_best(player->services->profile->replays, course));
}

static void a_mistake_in_the_settings_file_is_shown(void **state) {
    Player *player = *state;
    AUTO_FREE char *path = g_build_filename(player->folder, "settings.ini", NULL);
    assert_true(g_file_set_contents(path, "volume = loud\nserver = a:b:c\n", -1, NULL));
    player_start(player, NULL);
    assert_sees(player, "settings.ini:1: volume");
    player_wait_for(player, "playing solo");
}

static void the_tenth_attempt_verifies_in_a_fresh_process(void **state) {
    Player *player = *state;
    player->desktop.server_program = BIN_FOLDER "/no-such-server";
    player_start(player, "rush:7");
    for (unsigned skill = 1; skill <= 10; skill++) {
        AUTO(Run) run =
            player_bot_run(player_race(player)->plan.choice.course, skill, 5, ORIGIN_PLAYED);
        player_perform(player, run);
        player_tap(player, SCANCODE_R);
    }
    player_wait_until(player, player_has_saved_all);
    const ReplayList *replays = player->services->profile->replays;
    AUTO_FREE char *newest =
        g_build_filename(player->folder, "replays", replays->items[0]->name, NULL);
    assert_int_equal(replay_list_count(replays), 10);

    const char *command[] = {BIN_FOLDER "/ghostclimb-replay", "verify", newest, NULL};
    int status = -1;
    assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                             NULL, NULL, &status, NULL));
    assert_int_equal(status, 0);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(every_part_of_a_first_version_profile_is_read),
        TEST(a_mistake_in_the_settings_file_is_shown),
        TEST(the_tenth_attempt_verifies_in_a_fresh_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
