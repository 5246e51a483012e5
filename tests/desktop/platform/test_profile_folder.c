/* The whole game on the desktop's platform, with real files and the real solo server. */
#include "base/date.h"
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

/* Starts on a copy of a folder that a release wrote, and checks its key and the server that it
 * knows. Every later release must open these, so never edit one. Their keys guard nothing. */
static void start_with_profile(Player *player, const char *name, const char *public_key,
                               const char *known_server) {
    AUTO_FREE char *original = text_format(TESTS_DIR "/desktop/platform/%s/.", name);
    const char *copy[] = {"cp", "-R", original, player->folder, NULL};
    assert_true(g_spawn_sync(NULL, (char **)copy, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                             NULL, NULL));
    ServerName server;
    assert_true(server_name_parse(&server, known_server, NULL));
    assert_true(profile_folder_find_pin(player->folder, &server, NULL));
    assert_true(server.has_fingerprint);
    Identity identity;
    assert_true(profile_folder_identity(player->folder, &identity, NULL));
    AUTO_FREE char *key = g_base64_encode((const guchar *)&identity.key, sizeof identity.key);
    assert_string_equal(key, public_key);

    player_start(player, NULL);
    assert_null(player_sees(player, "settings.ini"));
}

/* Its player met one server, turned the volume down twice, fell from classic:banana at 0.96 m while
 * offline, and had the game killed during a run on classic:7. */
static void every_part_of_a_first_version_profile_is_read(void **state) {
    Player *player = *state;
    start_with_profile(player, "profile_v1",
                       "ULovPw6D6fTTexGRbG3z7t5z4l/AKwlr0w+B7CghA1E=", "127.0.0.1:42764");
    assert_int_equal(player->frame.volume_percent, 60);
    assert_sees(player, "Recovered an interrupted run");
    player_wait_for(player, "Your 0.96 m on Classic “banana” is verified");
    player_wait_for(player, "on Classic 7 is verified");
    AUTO(Course) course = course_open("classic:banana", NULL, NULL, NULL);
    assert_non_null(replay_list_best(player->services->profile->replays, course));
}

/* A script pressed its keys. On a server, it played the daily of 4 January 2027 and won four medals
 * on that server's map. Offline, it reached 0.47 m on ascent:banana, and the game was killed during
 * a run on ascent:7. The first version's replay was put beside them, with a record that a server
 * has vouched for it. */
static void every_part_of_a_second_version_profile_is_read(void **state) {
    Player *player = *state;
    start_with_profile(player, "profile_v2",
                       "b7s4TxbNTVZIOv8enm5fzlLXWM8+mG/6t8n6afOInAQ=", "127.0.0.1:39647");
    Profile *profile = player->services->profile;
    const Settings *settings = &profile->settings;
    assert_string_equal(settings->name, "Moth");
    assert_string_equal(settings->sent_name, "Moth");
    assert_int_equal(settings->music_volume, 30);
    assert_int_equal(settings->look, LOOK_SPROUT);
    assert_int_equal(settings->window_width, 720);
    assert_int_equal(settings->window_height, 540);
    assert_int_equal(settings->keys[CONTROLLER_KEYBOARD][BINDING_PAUSE][0], SCANCODE_NONE);

    assert_sees(player, "Recovered an interrupted run");
    assert_int_equal(progress_count_medals(&profile->progress), 4);
    int32_t day = 0;
    assert_true(date_parse("2027-01-04", &day));
    assert_int_equal(day_set_streak(&profile->progress.days, day), 1);
    assert_string_equal(profile_seed_name(profile, SEED_LABEL, UINT64_C(1505441648690203473)),
                        "daily, 4 Jan 2027");
    player_wait_for(player, "Your 0.47 m on Ascent “banana” is verified");
    player_wait_for(player, "on Ascent 7 is verified");
    AUTO(Course) vouched = course_open("classic:banana", NULL, NULL, NULL);
    const Run *best = replay_list_best(profile->replays, vouched);
    assert_non_null(best);
    assert_int_equal(replay_list_count(profile->replays), 5);
    for (size_t i = 0; i < replay_list_count(profile->replays); i++) {
        const Replay *replay = profile->replays->items[i];
        assert_int_equal(replay_list_is_own_best(profile->replays, replay), replay->run != best);
    }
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
        TEST(every_part_of_a_second_version_profile_is_read),
        TEST(a_mistake_in_the_settings_file_is_shown),
        TEST(the_tenth_attempt_verifies_in_a_fresh_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
