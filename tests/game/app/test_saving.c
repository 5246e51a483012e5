#include "player.h"

static size_t files_in(const Player *player, int folder) {
    return fake_disk_count(&player->machine->disk, folder);
}

static bool has_settled(const Player *player) {
    return files_in(player, BLOBS_JOURNALS) == 0 && player_has_saved_all(player);
}

static bool has_sent_all(const Player *player) {
    const OnlineStatus *status = player->services->online->status;
    return status->state == ONLINE_CONNECTED && status->unsent == 0 && has_settled(player);
}

static void block_folder(const Player *player, int folder) {
    player->machine->disk.read_only[folder] = true;
}

static void unblock_folder(const Player *player, int folder) {
    player->machine->disk.read_only[folder] = false;
}

static void hop(Player *player, unsigned wait) {
    player_tap(player, SCANCODE_LEFT);
    player_idle(player, wait);
    player_tap(player, SCANCODE_SPACE);
    player_idle(player, 40);
}

static void quitting_in_the_middle_keeps_the_run_and_ranks_it(void **state) {
    Player *player = *state;
    player_start(player, "classic:3");
    hop(player, 0);
    player_start(player, "classic:3");
    const Run *run = player->services->profile->replays->items[0]->run;
    assert_int_equal(run->content.claim.ticks, 42);
    assert_null(player_sees(player, "Recovered"));

    player_tap(player, SCANCODE_ESCAPE);
    player_wait_until(player, has_sent_all);
    board_screen_open(app_top_screen(player->app), course_choice_of(run->course));
    player_wait_for(player, "You are 1 of 1");
}

static void a_run_finished_offline_is_sent_after_a_restart(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:42");
    player_wait_for(player, "OFFLINE");
    player_climb(player, 6, 10);
    assert_sees(player, "You are offline. The run is saved");

    player_set_offline(player, false);
    player_start(player, NULL);
    player_wait_for(player, "is verified: rank 1 of 1");
    player_wait_until(player, has_sent_all);
    assert_int_equal(files_in(player, DISK_REPLAYS), 1);
}

static void a_journal_left_by_a_crash_becomes_a_replay_and_a_rank(void **state) {
    Player *player = *state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 8);
    AUTO(Run) run = player_bot_run(course, 5, 10, ORIGIN_PLAYED);
    player_start(player, NULL);
    run_store_begin(player->services->profile->runs, course, ORIGIN_PLAYED, run->content.inputs);

    player_start(player, NULL);
    assert_sees(player, "Recovered an interrupted run");
    assert_true(replay_list_find(player->services->profile->replays, run));
    player_wait_for(player, "is verified: rank 1 of 1");
}

static void a_replay_that_cannot_be_saved_is_said_and_recovered_later(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:3");
    block_folder(player, DISK_REPLAYS);
    hop(player, 0);
    player_tap(player, SCANCODE_R);
    player_wait_for(player, "A run cannot be saved");
    player_quit(player);
    unblock_folder(player, DISK_REPLAYS);
    player_start(player, NULL);
    assert_sees(player, "Recovered an interrupted run");
}

static bool has_pruned(const Player *player) {
    return files_in(player, DISK_REPLAYS) <= RUN_STORE_KEEP_LATEST + 1;
}

static void no_replay_is_pruned_while_runs_are_unsent(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:3");
    hop(player, 9);
    player_tap(player, SCANCODE_R);
    for (uint32_t ticks = 1; ticks <= RUN_STORE_KEEP_LATEST; ticks++) {
        AUTO(Recorder) recorder =
            recorder_new(player_race(player)->plan.choice.course, ORIGIN_PRACTICE);
        recorder_hold(recorder, KEYS_NONE, ticks, NULL);
        AUTO(Run) run = recorder_run(recorder, NULL);
        run_store_finish(player->services->profile->runs, run);
    }
    hop(player, 1);
    player_tap(player, SCANCODE_R);
    player_wait_until(player, player_has_saved_all);
    assert_int_equal(files_in(player, DISK_REPLAYS), RUN_STORE_KEEP_LATEST + 2);

    player_set_offline(player, false);
    player_start(player, "classic:3");
    player_wait_until(player, has_sent_all);
    player_climb(player, 5, 3);
    player_wait_until(player, has_pruned);
}

static void a_replay_is_saved_once_the_disk_takes_it_even_with_no_journal(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:3");
    block_folder(player, DISK_REPLAYS);
    block_folder(player, BLOBS_JOURNALS);
    player_climb(player, 5, 3);
    player_wait_for(player, "The run could not be saved");
    unblock_folder(player, DISK_REPLAYS);
    player_quit(player);
    assert_int_equal(files_in(player, DISK_REPLAYS), 1);
}

static bool has_quit(const Player *player) {
    return player->frame.quit;
}

static void quitting_with_nowhere_to_write_waits_for_the_server_to_take_the_run(void **state) {
    Player *player = *state;
    player_start(player, "classic:3");
    player_wait_until(player, has_sent_all);
    block_folder(player, DISK_REPLAYS);
    block_folder(player, BLOBS_JOURNALS);
    hop(player, 0);
    run_stream_pause(player->services->online->stream); /* so that the run must be uploaded */
    player_send(player, (AppEvent){.kind = APP_EVENT_QUIT});
    for (unsigned frames = 0; !has_quit(player); frames++) {
        assert_in_range(frames, 0, 10);
        player_idle(player, 1);
    }
    player_quit(player);

    unblock_folder(player, DISK_REPLAYS);
    player_start(player, NULL);
    assert_int_equal(replay_list_count(player->services->profile->replays), 0);
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 3);
    board_screen_open(app_top_screen(player->app), course_choice_of(course));
    player_wait_for(player, "You are 1 of 1");
}

static void quitting_with_nowhere_to_write_and_no_server_waits_only_a_few_seconds(void **state) {
    Player *player = *state;
    player_set_offline(player, true);
    player_start(player, "classic:3");
    block_folder(player, BLOBS_JOURNALS);
    hop(player, 0);
    player_send(player, (AppEvent){.kind = APP_EVENT_QUIT});
    player_idle(player, 4 * SIM_TICKS_PER_SECOND);
    assert_false(has_quit(player));
    player_idle(player, 2 * SIM_TICKS_PER_SECOND);
    assert_true(has_quit(player));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(quitting_in_the_middle_keeps_the_run_and_ranks_it),
        PLAYER_TEST(a_run_finished_offline_is_sent_after_a_restart),
        PLAYER_TEST(a_journal_left_by_a_crash_becomes_a_replay_and_a_rank),
        PLAYER_TEST(a_replay_that_cannot_be_saved_is_said_and_recovered_later),
        PLAYER_TEST(no_replay_is_pruned_while_runs_are_unsent),
        PLAYER_TEST(a_replay_is_saved_once_the_disk_takes_it_even_with_no_journal),
        PLAYER_TEST(quitting_with_nowhere_to_write_waits_for_the_server_to_take_the_run),
        PLAYER_TEST(quitting_with_nowhere_to_write_and_no_server_waits_only_a_few_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
