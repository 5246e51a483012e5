/* profile_v1/ was written by the first release, and every later one must open it. Never edit it.
 * Its key guards nothing.
 *
 * Its player met one server, turned the volume down twice, fell from classic:banana at 0.96 m while
 * offline, and had the game killed during a run on classic:7. */
#include "files/course_open.h"
#include "net/profile_folder.h"
#include "player.h"

static void every_part_of_a_first_version_profile_is_read(void **state) {
    Player *player = *state;
    const char *original = TESTS_DIR "/game/app/profile_v1/.";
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

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(every_part_of_a_first_version_profile_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
