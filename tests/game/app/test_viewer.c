#include "files/ghost_file.h"
#include "player.h"

/* Opens the viewer, paused at tick 0, on ten seconds of play. */
static Run *watch(Player *player) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 5);
    Run *run = player_bot_run(course, 8, 10, ORIGIN_PLAYED);
    AUTO_FREE char *path = player_save(player, run, "Ada.ghost");
    player->command.run = path;
    player_start(player, NULL);
    player->command.run = NULL;
    player_tap(player, SCANCODE_SPACE);
    return run;
}

static void assert_tick(Player *player, uint32_t tick) {
    AUTO_FREE char *text = g_strdup_printf("tick %u", tick);
    assert_sees(player, text);
    assert_string_equal(draw_text_of(player->picture, player_sees(player, text)), text);
}

static void it_steps_both_ways_and_scrubs(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    AUTO(Run) run = watch(player);
    player_tap(player, SCANCODE_LEFT);
    assert_tick(player, 0);
    player_tap(player, SCANCODE_RIGHT);
    player_push(player, PAD_RIGHT);
    assert_tick(player, 2);
    player_tap(player, SCANCODE_END);
    player_tap(player, SCANCODE_LEFT);
    assert_tick(player, run->content.claim.ticks - 1);
    player_click_at(player, VIEW_WIDTH / 2.0F, 505);
    assert_tick(player, (run->content.claim.ticks + 1) / 2);
}

static void only_the_players_own_replays_wear_their_look(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    AUTO(Run) friends = watch(player);
    player->services->ui->settings->look = LOOK_CAP;
    viewer_screen_open(app_top_screen(player->app), friends);
    assert_false(player_sees_hat(player, LOOK_CAP));

    player_start(player, "classic:6");
    player->services->ui->settings->look = LOOK_CAP;
    player_climb(player, 6, 2);
    player_tap(player, SCANCODE_V);
    assert_screen(player, "Replay");
    assert_true(player_sees_hat(player, LOOK_CAP));
}

static void it_plays_from_a_tenth_to_sixteen_times_the_speed(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    AUTO(Run) run = watch(player);
    for (int i = 0; i < 10; i++) {
        player_tap(player, SCANCODE_DOWN);
    }
    player_tap(player, SCANCODE_SPACE);
    player_idle(player, 60);
    assert_sees(player, "0.1×");
    assert_tick(player, 6);

    player_tap(player, SCANCODE_SPACE);
    for (int i = 0; i < 10; i++) {
        player_tap(player, SCANCODE_UP);
    }
    player_tap(player, SCANCODE_SPACE);
    player_idle(player, 10);
    assert_sees(player, "16×");
    assert_tick(player, 6 + 160);
}

static void the_debug_overlay_shows_the_state_hash(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    AUTO(Run) run = watch(player);
    AUTO_FREE char *hash = g_strdup_printf("%016" G_GINT64_MODIFIER "x", run->content.claim.hash);
    player_tap(player, SCANCODE_END);
    assert_null(player_sees(player, hash));
    player_tap(player, SCANCODE_F3);
    assert_sees(player, hash);
}

static void a_watched_or_taken_over_run_is_never_ranked(void **state) {
    Player *player = *state;
    AUTO(Run) run = watch(player);
    player_tap(player, SCANCODE_END);
    player_tap(player, SCANCODE_T);
    assert_sees(player, "PRACTICE");
    const SimState *runner = recorder_state(player_race(player)->attempt.recorder);
    assert_int_equal(sim_hash(runner, &run->course->sim), run->content.claim.hash);

    player_climb(player, 5, 2);
    assert_sees(player, "never ranked");
    const ReplayList *replays = player->services->profile->replays;
    assert_int_equal(replays->items[0]->run->content.origin, ORIGIN_PRACTICE);
    assert_null(replay_list_best(replays, run->course));
    player_click(player, "Board");
    player_wait_for(player, "Nobody is on this board");
    assert_int_equal(player->services->online->status->unsent, 0);
}

static void any_ghost_can_be_followed_and_taken_over(void **state) {
    Player *player = *state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 5);
    AUTO(Run) guest = player_bot_run(course, 2, 5, ORIGIN_PLAYED);
    AUTO_FREE char *path = player_save(player, guest, "Bo.ghost");
    player->command.ghosts = (char *[]){path, NULL};
    player_set_offline(player, true);
    AUTO(Run) run = watch(player);
    player_tap(player, SCANCODE_END);
    player_tap(player, SCANCODE_TAB);
    assert_contains(player->frame.title, "Bo");
    player_tap(player, SCANCODE_T);
    const SimState *runner = recorder_state(player_race(player)->attempt.recorder);
    assert_int_equal(sim_hash(runner, &course->sim), guest->content.claim.hash);
}

static void a_replay_from_a_newer_game_says_so(void **state) {
    Player *player = *state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 5);
    AUTO(Run) run = player_bot_run(course, 2, 5, ORIGIN_PLAYED);
    AUTO(Blob) whole = ghost_file_encode(run);
    size_t size = whole->size;
    AUTO_FREE char *bytes = memory_copy(whole->data, size);
    *(char *)memchr(bytes, GHOST_FILE_VERSION, size) = 7;
    AUTO_FREE char *path = g_build_filename(player->folder, "new.ghost", NULL);
    assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));

    player_set_offline(player, true);
    player_start(player, NULL);
    player_send(player, (AppEvent){APP_EVENT_FILE_DROPPED, .text = path});
    player_wait_for(player, "new.ghost");
    player_quit(player);
    Error *error = NULL;
    player->command.run = path;
    assert_false(player_try_start(player, &error));
    assert_error(&error, ERROR_NEWER_VERSION, "7");
}

static void a_run_with_a_false_result_can_be_watched_but_not_raced(void **state) {
    Player *player = *state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 5);
    AUTO(Run) honest = player_bot_run(course, 2, 5, ORIGIN_PLAYED);
    RunContent content = honest->content;
    content.claim.height_px += 5000;
    AUTO(Run) run = run_new_from_content(course, &content, NULL);
    AUTO_FREE char *path = player_save(player, run, "boast.ghost");

    Error *error = NULL;
    player->command.ghosts = (char *[]){path, NULL};
    assert_false(player_try_start(player, &error));
    assert_contains(error->message, "boast.ghost cannot be raced");
    error_free(error);
    player->command.run = path;
    player_set_offline(player, true);
    player_start(player, NULL);
    assert_sees(player, "does not verify");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(it_steps_both_ways_and_scrubs),
        PLAYER_TEST(only_the_players_own_replays_wear_their_look),
        PLAYER_TEST(it_plays_from_a_tenth_to_sixteen_times_the_speed),
        PLAYER_TEST(the_debug_overlay_shows_the_state_hash),
        PLAYER_TEST(a_watched_or_taken_over_run_is_never_ranked),
        PLAYER_TEST(any_ghost_can_be_followed_and_taken_over),
        PLAYER_TEST(a_replay_from_a_newer_game_says_so),
        PLAYER_TEST(a_run_with_a_false_result_can_be_watched_but_not_raced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
