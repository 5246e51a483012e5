#include "bot/bot.h"
#include "game/race/race_summary.h"
#include "levels/builtin.h"
#include "player.h"
#include "tiled/level_map.h"

static const SimState *runner(const Player *player) {
    return recorder_state(player_race(player)->attempt.recorder);
}

static const char *height_text(const Run *run, char text[RESULT_TEXT_SIZE]) {
    return result_format_height(text, run->content.claim.height_px);
}

static void a_newcomer_climbs_after_two_presses_and_is_shown_the_controls(void **state) {
    Player *player = *state;
    player_start(player, NULL);
    player_tap(player, SCANCODE_ENTER);
    player_wait_for(player, "Move to start");
    assert_sees(player, "LESSON");
    assert_true(player_sees(player, "LESSON")->rect.x > VIEW_WIDTH / 2.0F); /* off the runner */
    player_idle(player, 100);
    assert_int_equal(runner(player)->tick, 0);

    player_tap(player, SCANCODE_SPACE);
    assert_true(runner(player)->body.y > 0);
    assert_true(player->heard & sound_bit(SOUND_JUMP));
    assert_sees(player, "Jump");
}

static void screen_ghost_file_and_board_show_one_result(void **state) {
    Player *player = *state;
    player_start(player, "classic:42");
    player_climb(player, 6, 15);
    assert_screen(player, "Results");
    player_wait_for(player, "Verified by the server, and on the board");
    assert_sees(player, "1 of 1");

    player_start(player, "classic:42");
    const Run *file = player->services->profile->replays->items[0]->run;
    char height[RESULT_TEXT_SIZE];
    assert_true(file->content.claim.height_px > 600);
    const RecordedGhost *ghost = player_race(player)->recorded.ghosts[0];
    assert_int_equal(ghost->shown.kind, GHOST_OWN_BEST);
    player_tap(player, SCANCODE_LEFT);
    player_idle(player, file->content.claim.ticks);
    assert_int_equal(ghost->avatar.height_px, file->content.claim.height_px);

    player_tap(player, SCANCODE_ESCAPE);
    player_click(player, "End the run");
    assert_sees(player, height_text(file, height));
    player_click(player, "Board");
    player_wait_for(player, "You are 1 of 1");
    assert_sees(player, height);
}

static void retry_takes_one_frame_and_races_the_last_run(void **state) {
    Player *player = *state;
    player_start(player, "classic:42");
    player_climb(player, 6, 10);
    player_tap(player, SCANCODE_R);
    assert_screen(player, "Play");
    assert_int_equal(runner(player)->tick, 0);
    assert_sees(player, "Your best");

    player->heard = 0;
    player_climb(player, 9, 20);
    assert_sees(player, "New best by");
    assert_true(player->heard & sound_bit(SOUND_RECORD));
    assert_true(player->heard & sound_bit(SOUND_OVERTAKE));
}

static void climb_for(Player *player, unsigned seconds) {
    Course *course = player_race(player)->plan.choice.course;
    AUTO(Run) run = player_bot_run(course, 8, seconds, ORIGIN_BOT);
    player_perform(player, run);
}

static void a_long_run_takes_two_presses_to_retry(void **state) {
    Player *player = *state;
    player_start(player, "classic:42");
    climb_for(player, 3);
    player_tap(player, SCANCODE_R);
    assert_int_equal(runner(player)->tick, 0);

    climb_for(player, 12);
    for (int stray = 0; stray < 2; stray++) {
        player_idle(player, 120);
        player_tap(player, SCANCODE_R);
        assert_sees(player, "ONCE MORE TO RETRY");
        assert_int_equal(player_race(player)->attempt.phase, RACE_RUNNING);
    }
    player_tap(player, SCANCODE_R);
    assert_int_equal(runner(player)->tick, 0);
}

static void a_best_that_is_retried_out_of_is_shown_with_its_rank(void **state) {
    Player *player = *state;
    player_start(player, "classic:42");
    climb_for(player, 12);
    char height[RESULT_TEXT_SIZE];
    result_format_height(height, runner(player)->height_px);
    player_tap(player, SCANCODE_R);
    player_tap(player, SCANCODE_R);
    AUTO_FREE char *words = text_format("New best: %s, rank 1 of 1", height);
    player_wait_for(player, words);
    assert_screen(player, "Play");
}

static void the_players_line_on_the_chart_is_like_no_ghosts(void **state) {
    (void)state;
    for (GhostKind kind = 0; kind < GHOST_KIND_COUNT; kind++) {
        for (size_t index = 0; index < 16; index++) {
            Color color = scene_ghost_color(kind, index);
            int distance = 0;
            for (unsigned shift = 8; shift < 32; shift += 8) {
                distance +=
                    ABS((int)(color >> shift & 255) - (int)(CHART_OWN_COLOR >> shift & 255));
            }
            assert_true(distance > 100);
        }
    }
}

static void no_setting_changes_a_run(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    for (unsigned fancy = 0; fancy < 2; fancy++) {
        player_start(player, "rush:7");
        Settings *settings = player->services->ui->settings;
        settings->reduced_motion = fancy;
        settings->crowd = settings->volume = settings->ghost_opacity = 100 * fancy;
        AUTO(Run) run =
            player_bot_run(player_race(player)->plan.choice.course, 8, 30, ORIGIN_PLAYED);
        player_perform(player, run);
        assert_int_equal(sim_hash(runner(player), &run->course->sim), run->content.claim.hash);
    }
}

static void the_runner_is_drawn_moving_evenly_at_144_hz(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:1");
    player_key(player, SCANCODE_D, true);
    player_idle(player, 1);
    double before = 0;
    for (int frame = 0; frame < 40; frame++) {
        player_frame_after(player, G_USEC_PER_SEC / 144);
        Scene scene = race_scene(player_race(player));
        const Avatar *avatar = &scene.animation->avatar;
        double x = (double)avatar->from.x + (double)(avatar->to.x - avatar->from.x) * scene.blend;
        assert_true(frame == 0 || ABS((x - before) / SIM_UNITS_PER_PX - 200.0 / 144) < 0.001);
        before = x;
    }
}

static void medal_bots_fill_an_empty_board(void **state) {
    Player *player = *state;
    player_start(player, "rush:42");
    player_wait_for(player, "Gold bot");
    assert_sees(player, "Bronze bot");
    player_climb(player, 3, 5);
    assert_sees(player, "Next to beat: Bronze");
}

static void a_level_is_timed_and_earns_its_medal(void **state) {
    Player *player = *state;
    AUTO_FREE char *name = g_strconcat("level:", level_builtin_at(0)->name, NULL);
    player_start(player, name);
    player_wait_for(player, "Gold bot");
    Run *best =
        medal_cache_find(player->services->medals, player_race(player)->plan.choice.course, 0)
            ->runs[MEDAL_DIAMOND];
    player_perform(player, best);
    player_wait_for(player, "Verified by the server, and on the board");
    assert_int_equal(player_race(player)->attempt.run->content.claim.end, END_GOAL);
    assert_sees(player, "Next to beat: Your best");
    assert_sees(player, "Next level");
}

static void losing_focus_pauses_and_no_time_passes(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "rush:1");
    player_tap(player, SCANCODE_SPACE);
    player_send(player, (AppEvent){.kind = APP_EVENT_FOCUS_LOST});
    player_idle(player, 1);
    assert_screen(player, "Paused");
    player_key(player, SCANCODE_SPACE, true);
    player_frame_after(player, 5 * G_USEC_PER_SEC);
    assert_screen(player, "Play");
    assert_int_equal(runner(player)->tick, 1);
    player_idle(player, 5);
    assert_int_equal(runner(player)->body.jumps_left, 1);
}

static void a_daily_does_not_pause_by_itself_and_says_why_it_stops_counting(void **state) {
    Player *player = *state;
    player_start(player, "daily");
    player_wait_for(player, "Move to start");
    player_tap(player, SCANCODE_SPACE);
    player_send(player, (AppEvent){.kind = APP_EVENT_FOCUS_LOST});
    player_idle(player, 30);
    assert_screen(player, "Play");

    player_tap(player, SCANCODE_ESCAPE);
    assert_sees(player, "will not count");
    assert_contains(race_why_not_counting(player_race(player)), "pause");
    player_tap(player, SCANCODE_ESCAPE);
    assert_sees(player, "NO LONGER COUNTS");
    player_climb(player, 5, 3);
    player_wait_for(player, "The daily counts the first");
}

static void a_hidden_daily_pauses_and_says_that_it_has_stopped_counting(void **state) {
    Player *player = *state;
    player_start(player, "daily");
    player_wait_for(player, "Move to start");
    player_tap(player, SCANCODE_SPACE);
    player_send(player, (AppEvent){.kind = APP_EVENT_HIDDEN});
    player_frame_after(player, 5 * G_USEC_PER_SEC);
    assert_screen(player, "Paused");
    assert_sees(player, "will not count");
    assert_int_equal(runner(player)->tick, 1);
}

static void a_daily_that_runs_ahead_of_the_clock_is_told_so_during_the_run(void **state) {
    Player *player = *state;
    player_start(player, "daily");
    player_wait_for(player, "Move to start");
    AUTO(Run) run =
        player_bot_run(player_race(player)->plan.choice.course, BOT_MAX_SKILL, 20, ORIGIN_PLAYED);
    player->machine->clock_percent = 700;
    player_perform(player, run);
    player_wait_for(player, "NO LONGER COUNTS");
    assert_contains(race_why_not_counting(player_race(player)), "ahead of the server's clock");
    assert_screen(player, "Play");
}

static void a_friends_file_is_raced_on_its_own_course_only(void **state) {
    Player *player = *state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 5);
    AUTO(Run) run = player_bot_run(course, 5, 5, ORIGIN_PLAYED);
    AUTO_FREE char *path = player_save(player, run, "Zoë.ghost");
    player->command.ghosts = (char *[]){path, NULL};
    player_set_offline(player, true);
    player_start(player, NULL);
    assert_sees(player, "Classic 5");
    assert_sees(player, "Zoë");

    player_quit(player);
    Error *error = NULL;
    player->command.course = "classic:6";
    assert_false(player_try_start(player, &error));
    assert_error(&error, ERROR_USAGE, "cannot race on classic:6");
}

static void a_friends_file_is_said_to_be_left_out_of_a_daily(void **state) {
    Player *player = *state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 5);
    AUTO(Run) run = player_bot_run(course, 5, 5, ORIGIN_PLAYED);
    AUTO_FREE char *path = player_save(player, run, "Zoë.ghost");
    player->command.ghosts = (char *[]){path, NULL};
    player_start(player, "daily");
    player_wait_for(player, "Zoë was run on rush:5");
}

static void a_map_of_ones_own_is_played_and_kept_with_no_board(void **state) {
    Player *player = *state;
    AUTO_FREE char *text = NULL;
    AUTO_FREE char *name = g_strconcat("level:", player->folder, "/My Map.tmj", NULL);
    assert_true(
        g_file_get_contents(TESTS_DIR "/../common/levels/maps/steps.tmj", &text, NULL, NULL));
    g_autoptr(GString) map = g_string_new(text);
    assert_int_equal(g_string_replace(map, "\"start\", \"x\": ", "\"start\", \"x\": 1", 0), 1);
    assert_true(g_file_set_contents(strchr(name, ':') + 1, map->str, -1, NULL));
    player_start(player, name);
    player_climb(player, 9, 60);
    player_wait_for(player, "no board for this map");
    assert_non_null(replay_list_best(player->services->profile->replays,
                                     player_race(player)->plan.choice.course));
}

static void a_better_best_on_the_server_takes_the_place_of_the_local_one(void **state) {
    Player *player = *state;
    player_start(player, "classic:42");
    player_climb(player, 6, 10);
    player_wait_for(player, "Verified");
    int32_t best_px = runner(player)->height_px;
    player_quit(player);
    fake_disk_empty_folder(&player->machine->disk, DISK_REPLAYS);
    player_start(player, "classic:42");
    player_tap(player, SCANCODE_SPACE);

    player_start(player, "classic:42");
    player_wait_for(player, "Gold bot");
    player_idle(player, 30); /* for the last bot */
    RecordedGhost **ghosts = player_race(player)->recorded.ghosts;
    assert_int_equal(arrlenu(ghosts), 1 + MEDAL_COUNT);
    assert_int_equal(ghosts[0]->run->content.claim.height_px, best_px);
}

static void the_music_follows_the_screen_the_climb_and_the_tide(void **state) {
    Player *player = *state;
    const MusicMood *mood = &player->frame.music;
    player_start(player, "rush:42");
    player->services->ui->settings->music_volume = 15;
    player_idle(player, 1);
    assert_true(mood->song == SONG_CLIMB && !mood->running && mood->music_percent == 15);
    player_tap(player, SCANCODE_SPACE);
    WORLD_UNTIL(player->machine->world, mood->tide > 0.9F);
    assert_true(mood->running && mood->height_m > 0);
    player_tap(player, SCANCODE_ESCAPE);
    assert_true(!mood->running && mood->tide == 0);
    player_click(player, "Leave");
    assert_int_equal(mood->song, SONG_TITLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(the_music_follows_the_screen_the_climb_and_the_tide),
        PLAYER_TEST(a_newcomer_climbs_after_two_presses_and_is_shown_the_controls),
        PLAYER_TEST(screen_ghost_file_and_board_show_one_result),
        PLAYER_TEST(retry_takes_one_frame_and_races_the_last_run),
        PLAYER_TEST(a_long_run_takes_two_presses_to_retry),
        PLAYER_TEST(a_best_that_is_retried_out_of_is_shown_with_its_rank),
        cmocka_unit_test(the_players_line_on_the_chart_is_like_no_ghosts),
        PLAYER_TEST(no_setting_changes_a_run),
        PLAYER_TEST(the_runner_is_drawn_moving_evenly_at_144_hz),
        PLAYER_TEST(medal_bots_fill_an_empty_board),
        PLAYER_TEST(a_level_is_timed_and_earns_its_medal),
        PLAYER_TEST(losing_focus_pauses_and_no_time_passes),
        PLAYER_TEST(a_daily_does_not_pause_by_itself_and_says_why_it_stops_counting),
        PLAYER_TEST(a_hidden_daily_pauses_and_says_that_it_has_stopped_counting),
        PLAYER_TEST(a_daily_that_runs_ahead_of_the_clock_is_told_so_during_the_run),
        PLAYER_TEST(a_friends_file_is_raced_on_its_own_course_only),
        PLAYER_TEST(a_friends_file_is_said_to_be_left_out_of_a_daily),
        PLAYER_TEST(a_map_of_ones_own_is_played_and_kept_with_no_board),
        PLAYER_TEST(a_better_best_on_the_server_takes_the_place_of_the_local_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
