#include "base/macros.h"
#include "files/ghost_file.h"
#include "open_profile.h"
#include "os/file.h"
#include "replay/recorder.h"
#include "support/check.h"
#include "support/scratch.h"

#include <glib/gstdio.h>
#include <utime.h>

enum {
    LONG_AGO_S = 1700000000
};

typedef struct {
    char *folder;     /* or NULL, and then */
    Machine *machine; /* has the profile */
    OpenProfile *open;
    RunStore *runs;
    const ReplayList *replays;
} Fixture;

static void restart(Fixture *fixture) {
    RELEASE(fixture->open, close_profile);
    fixture->open =
        fixture->folder ? open_profile(fixture->folder) : open_profile_in_memory(fixture->machine);
    fixture->runs = fixture->open->profile->runs;
    fixture->replays = fixture->open->profile->replays;
}

static int set_up(void **state) {
    Fixture *fixture = *state = memory_new(Fixture, 1);
    fixture->folder = scratch_new();
    restart(fixture);
    return 0;
}

static int tear_down(void **state) {
    AUTO_FREE Fixture *fixture = *state;
    close_profile(fixture->open);
    scratch_free(fixture->folder);
    return 0;
}

/* For tests that save hundreds of runs, each of which a real disk would have to sync. */
static int set_up_in_memory(void **state) {
    Fixture *fixture = *state = memory_new(Fixture, 1);
    fixture->machine = machine_new(world_new(1));
    restart(fixture);
    return 0;
}

static int tear_down_in_memory(void **state) {
    AUTO_FREE Fixture *fixture = *state;
    close_profile(fixture->open);
    world_free(fixture->machine->world);
    return 0;
}

/* Waits, then jumps once or twice on the spot. The sooner or the higher, the better. */
static Run *hop(uint32_t wait, unsigned jumps, RunOrigin origin, const char *player) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    AUTO(Recorder) recorder = recorder_new(course, origin);
    recorder_hold(recorder, KEYS_NONE, wait, NULL);
    for (unsigned i = 0; i < jumps; i++) {
        recorder_hold(recorder, KEYS_JUMP, 1, NULL);
        recorder_hold(recorder, KEYS_NONE, 3, NULL);
    }
    return recorder_run(recorder, player);
}

static void play_and_get_verdict(Fixture *fixture, Run *run) {
    run_store_finish(fixture->runs, run);
    run_store_mark_judged(fixture->runs, run);
}

/* More runs than are kept, each worse than any hop. */
static void play_many_more(Fixture *fixture) {
    for (uint32_t i = 1; i <= RUN_STORE_KEEP_LATEST + 1; i++) {
        AUTO(Run) run = hop(i, 0, ORIGIN_PLAYED, "Ada");
        play_and_get_verdict(fixture, run);
    }
    wait_for_disk(fixture->open);
}

static char *path_of(const Fixture *fixture, const char *folder, const char *name) {
    return g_build_filename(fixture->folder, folder, name, NULL);
}

/* Less `cut` bytes at its end. */
static void put_file(const Fixture *fixture, const char *folder, const char *name, const Run *run,
                     size_t cut) {
    AUTO_FREE char *parent = path_of(fixture, folder, NULL);
    AUTO_FREE char *path = path_of(fixture, folder, name);
    AUTO(Blob) file = ghost_file_encode(run);
    assert_true(folder_make(parent, NULL));
    assert_true(
        file_write(path, file->data, file->size - MIN(cut, file->size), FILE_MODE_SHARED, NULL));
    assert_int_equal(g_utime(path, &(struct utimbuf){LONG_AGO_S, LONG_AGO_S}), 0);
}

/* Under the name that a game gives it, and then `ending`. */
static void put_as_a_game_would(const Fixture *fixture, const Run *run, const char *ending,
                                size_t cut) {
    AUTO_FREE char *name = replay_make_name(run, LONG_AGO_S);
    text_append(&name, "%s", ending);
    put_file(fixture, "replays", name, run, cut);
}

static void put_in_memory_as_a_game_would(const Fixture *fixture, Run *run) {
    AUTO_FREE char *name = replay_make_name(run, LONG_AGO_S);
    fake_disk_add_replay(&fixture->machine->disk, name, run);
}

static unsigned count_files(const Fixture *fixture, const char *folder) {
    AUTO_FREE char *path = path_of(fixture, folder, NULL);
    g_autoptr(GDir) names = g_dir_open(path, 0, NULL);
    unsigned count = 0;
    while (names && g_dir_read_name(names)) {
        count++;
    }
    return count;
}

static void assert_same_run(const Run *run, const Run *expected) {
    assert_non_null(run);
    assert_true(blob_equal(run->bytes, expected->bytes));
}

static void a_journal_is_recovered_only_once_its_game_has_let_go(void **state) {
    Fixture *fixture = *state;
    AUTO(Course) course = course_new_climb(MODE_RUSH, 7);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    run_store_begin(fixture->runs, course, ORIGIN_PLAYED, (Inputs){0});
    for (unsigned tick = 0; tick < 200; tick++) {
        recorder_hold(recorder, (tick / 3) & KEYS_ALL, 1, NULL);
        run_store_record(fixture->runs, (tick / 3) & KEYS_ALL);
    }
    wait_for_disk(fixture->open);
    OpenProfile *second_window = open_profile(fixture->folder);
    assert_int_equal(replay_list_count(second_window->profile->replays), 0);
    close_profile(second_window);

    restart(fixture);
    AUTO(Run) run = recorder_run(recorder, NULL);
    assert_int_equal(fixture->open->notices[NOTICE_RECOVERED], 1);
    assert_same_run(run_store_unsent_at(fixture->runs, 0), run);
    assert_int_equal(count_files(fixture, "replays"), 1);
}

static void the_disk_is_never_a_second_behind(void **state) {
    Fixture *fixture = *state;
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 7);
    run_store_begin(fixture->runs, course, ORIGIN_PLAYED, (Inputs){0});
    for (unsigned tick = 0; tick < 200; tick++) {
        run_store_record(fixture->runs, KEYS_NONE);
    }
    wait_for_disk(fixture->open);
    AUTO_FREE char *folder = path_of(fixture, "journal", NULL);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    AUTO_FREE char *path = path_of(fixture, "journal", g_dir_read_name(names));
    AUTO(Blob) journal = file_read(path, SIZE_MAX, NULL);
    char destination[JOURNAL_DESTINATION_SIZE];
    AUTO(Run) run = journal_decode(journal->data, journal->size, destination, NULL);
    assert_in_range(run->content.claim.ticks, 200 - SIM_TICKS_PER_SECOND + 1, 200);
    assert_string_equal(destination, "home");
}

static void a_journal_lasts_until_its_run_is_saved_and_judged(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) run = hop(1, 1, ORIGIN_PLAYED, "Ada");
    AUTO(Run) practice = hop(1, 1, ORIGIN_PRACTICE, "Ada");
    run_store_begin(fixture->runs, practice->course, ORIGIN_PRACTICE, practice->content.inputs);
    run_store_finish(fixture->runs, practice);
    run_store_finish(fixture->runs, run);
    wait_for_disk(fixture->open);
    assert_int_equal(count_files(fixture, "journal"), 1);

    restart(fixture);
    assert_int_equal(fixture->open->notices[NOTICE_RECOVERED], 0);
    assert_int_equal(run_store_unsent_count(fixture->runs), 1);
    run_store_mark_judged(fixture->runs, run);
    wait_for_disk(fixture->open);
    assert_int_equal(count_files(fixture, "journal"), 0);
    assert_int_equal(count_files(fixture, "replays"), 2);
}

static void an_empty_or_cut_file_is_marked_and_the_rest_are_listed(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) run = hop(1, 1, ORIGIN_PLAYED, NULL);
    play_and_get_verdict(fixture, run);
    put_file(fixture, "replays", "empty.ghost", run, SIZE_MAX);
    put_file(fixture, "replays", "cut.ghost", run, 3);
    restart(fixture);

    assert_int_equal(replay_list_count(fixture->replays), 3);
    for (size_t i = 0; i < 3; i++) {
        const Replay *replay = fixture->replays->items[i];
        bool broken = strstr(replay->name, "empty.ghost") || strstr(replay->name, "cut.ghost");
        assert_int_equal(replay->run == NULL, broken);
        assert_int_equal(replay->problem != NULL, broken);
    }
}

static void a_replay_is_listed_in_any_letter_case(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) run = hop(1, 1, ORIGIN_PLAYED, NULL);
    put_file(fixture, "replays", "UPPER.GHOST", run, 0);
    put_file(fixture, "replays", "notes.txt", run, 0);
    restart(fixture);
    assert_int_equal(replay_list_count(fixture->replays), 1);
    assert_string_equal(replay_list_find(fixture->replays, run)->name, "UPPER.GHOST");
}

static void only_a_run_played_here_can_be_the_best(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) own = hop(5, 1, ORIGIN_PLAYED, NULL);
    AUTO(Run) slower = hop(9, 1, ORIGIN_PLAYED, NULL);
    AUTO(Run) practice = hop(1, 2, ORIGIN_PRACTICE, NULL);
    AUTO(Run) friends = hop(2, 2, ORIGIN_PLAYED, NULL);
    play_and_get_verdict(fixture, own);
    play_and_get_verdict(fixture, slower);
    play_and_get_verdict(fixture, practice);
    put_file(fixture, "replays", "friend.ghost", friends, 0);
    restart(fixture);

    assert_int_equal(replay_list_count(fixture->replays), 4);
    assert_same_run(replay_list_best(fixture->replays, own->course), own);
    AUTO(Course) other = course_new_climb(MODE_RUSH, 1);
    assert_null(replay_list_best(fixture->replays, other));
}

static void a_run_played_twice_has_one_file(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) run = hop(1, 1, ORIGIN_PLAYED, NULL);
    put_as_a_game_would(fixture, run, "", 0);
    restart(fixture);
    play_and_get_verdict(fixture, run);
    restart(fixture);
    assert_int_equal(replay_list_count(fixture->replays), 1);
    assert_true(fixture->replays->items[0]->own);
}

static void pruning_spares_the_best_and_the_latest(void **state) {
    Fixture *fixture = *state;
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref);
    for (uint32_t i = 0; i < RUN_STORE_KEEP_LATEST + 4; i++) {
        g_ptr_array_add(runs, hop(1 + i, 1, ORIGIN_PLAYED, NULL));
        run_store_finish(fixture->runs, runs->pdata[i]);
        if (i > 0) {
            run_store_mark_judged(fixture->runs, runs->pdata[i]);
        }
    }
    wait_for_disk(fixture->open);
    assert_int_equal(fake_disk_count(&fixture->machine->disk, DISK_REPLAYS),
                     runs->len); /* as one is unsent */

    run_store_mark_judged(fixture->runs, runs->pdata[0]);
    restart(fixture);
    for (guint i = 0; i < runs->len; i++) {
        assert_int_equal(replay_list_find(fixture->replays, runs->pdata[i]) != NULL,
                         i == 0 || i >= 4);
    }
    assert_int_equal(fake_disk_count(&fixture->machine->disk, BLOBS_OWN_RUNS),
                     RUN_STORE_KEEP_LATEST + 1);
}

static void a_friends_better_run_neither_ousts_the_best_nor_is_uploaded(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) own = hop(5, 1, ORIGIN_PLAYED, "Ada");
    AUTO(Run) friends = hop(2, 2, ORIGIN_PLAYED, "Bo");
    play_and_get_verdict(fixture, own);
    wait_for_disk(fixture->open);
    put_in_memory_as_a_game_would(fixture, friends);
    restart(fixture);
    run_store_set_player(fixture->runs, "Ada");
    play_many_more(fixture);
    assert_same_run(replay_list_best(fixture->replays, own->course), own);

    restart(fixture);
    assert_non_null(replay_list_find(fixture->replays, friends));
    run_store_set_player(fixture->runs, "Bo"); /* not even a name makes it theirs to upload */
    run_store_send_bests(fixture->runs);
    assert_int_equal(run_store_unsent_count(fixture->runs), 1);
    assert_same_run(run_store_unsent_at(fixture->runs, 0), own);
}

static void a_replay_with_words_put_in_front_is_kept_for_good(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) best = hop(5, 1, ORIGIN_PLAYED, "Ada");
    AUTO(Run) funny = hop(9, 1, ORIGIN_PLAYED, "Ada");
    play_and_get_verdict(fixture, best);
    play_and_get_verdict(fixture, funny);
    wait_for_disk(fixture->open);
    const char *name = replay_list_find(fixture->replays, funny)->name;
    AUTO_FREE char *from = path_of(fixture, "replays", name);
    AUTO_FREE char *to = text_format("%s/replays/keep this %s", fixture->folder, name);
    assert_int_equal(g_rename(from, to), 0);
    restart(fixture);
    play_many_more(fixture);
    assert_true(g_file_test(to, G_FILE_TEST_EXISTS));
    assert_true(replay_list_find(fixture->replays, funny)->own);
    assert_int_equal(count_files(fixture, "replays"), 2 + RUN_STORE_KEEP_LATEST);
    assert_int_equal(count_files(fixture, "own"), 2 + RUN_STORE_KEEP_LATEST);
}

static void replays_from_before_the_records_are_kept_and_raced_but_not_uploaded(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) best = hop(5, 1, ORIGIN_PLAYED, "Ada");
    AUTO(Run) slower = hop(9, 1, ORIGIN_PLAYED, "Ada");
    AUTO(Run) friends = hop(2, 2, ORIGIN_PLAYED, "Bo");
    put_in_memory_as_a_game_would(fixture, best);
    put_in_memory_as_a_game_would(fixture, slower);
    put_in_memory_as_a_game_would(fixture, friends);
    restart(fixture);
    run_store_set_player(fixture->runs, "Ada");
    assert_same_run(replay_list_best(fixture->replays, best->course), best);
    run_store_send_bests(fixture->runs);
    assert_int_equal(run_store_unsent_count(fixture->runs), 0);

    play_many_more(fixture);
    assert_int_equal(fake_disk_count(&fixture->machine->disk, DISK_REPLAYS),
                     3 + RUN_STORE_KEEP_LATEST + 1);
}

static void a_best_under_an_earlier_name_counts_once_the_server_says_whose_it_is(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) saved = hop(5, 1, ORIGIN_PLAYED, "SwiftOtter42");
    AUTO(Run) stored = hop(5, 1, ORIGIN_PLAYED, "Ada");
    put_as_a_game_would(fixture, saved, "", 0);
    restart(fixture);
    run_store_keep_if_best(fixture->runs, stored);
    run_store_keep_if_best(fixture->runs, stored);

    for (int start = 0; start < 2; start++) {
        assert_int_equal(replay_list_count(fixture->replays), 1);
        assert_same_run(replay_list_best(fixture->replays, saved->course), saved);
        assert_string_equal(fixture->replays->items[0]->run->player, "SwiftOtter42");
        run_store_send_bests(fixture->runs);
        assert_int_equal(run_store_unsent_count(fixture->runs), 0);
        restart(fixture);
    }
}

static void a_best_from_a_server_still_counts_after_a_change_of_name(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) stored = hop(5, 1, ORIGIN_PLAYED, "Ada");
    run_store_set_player(fixture->runs, "Ada");
    run_store_keep_if_best(fixture->runs, stored);
    restart(fixture);
    run_store_set_player(fixture->runs, "Eve");
    assert_true(replay_list_has_own(fixture->replays, stored));
    assert_same_run(replay_list_best(fixture->replays, stored->course), stored);
}

static void a_best_that_counts_by_its_name_is_vouched_for_too(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) stored = hop(5, 1, ORIGIN_PLAYED, "Ada");
    put_as_a_game_would(fixture, stored, "", 0);
    restart(fixture);
    run_store_set_player(fixture->runs, "Ada");
    run_store_keep_if_best(fixture->runs, stored);
    run_store_set_player(fixture->runs, "Eve");
    assert_true(replay_list_has_own(fixture->replays, stored));
}

static void an_outbox_of_release_0_1_0_is_still_sent_to_its_server(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) here = hop(5, 1, ORIGIN_PLAYED, "Ada");
    AUTO(Run) elsewhere = hop(9, 1, ORIGIN_PLAYED, "Ada");
    put_file(fixture, "outbox", "home_0000000000000001.ghost", here, 0);
    put_file(fixture, "outbox", "away_0000000000000002.ghost", elsewhere, 0);
    put_file(fixture, "outbox", "home_0000000000000003.ghost", here, 3);
    put_file(fixture, "outbox", "home_0000000000000001.ghost.A1B2C3", here, 3);
    restart(fixture);
    assert_int_equal(run_store_unsent_count(fixture->runs), 1);
    assert_same_run(run_store_unsent_at(fixture->runs, 0), here);
    run_store_set_destination(fixture->runs, "away");
    assert_same_run(run_store_unsent_at(fixture->runs, 0), elsewhere);
    assert_int_equal(fixture->open->notices[NOTICE_TROUBLE], 1);
    assert_int_equal(count_files(fixture, "outbox"), 1); /* the one that cannot be read */
}

static void a_file_that_release_0_1_0_took_for_a_best_is_kept_but_not_sent(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) own = hop(5, 1, ORIGIN_PLAYED, "Ada");
    AUTO(Run) friends = hop(2, 2, ORIGIN_PLAYED, "Bo");
    put_as_a_game_would(fixture, own, "", 0);
    put_file(fixture, "outbox", "home_0000000000000001.ghost", own, 0);
    put_as_a_game_would(fixture, friends, "", 0);
    put_file(fixture, "outbox", "home_0000000000000002.ghost", friends, 0);
    AUTO_FREE char *offered = path_of(fixture, "outbox", "home_0000000000000002.ghost");
    assert_int_equal(g_utime(offered, &(struct utimbuf){.modtime = LONG_AGO_S + 3600}), 0);
    restart(fixture);
    assert_int_equal(run_store_unsent_count(fixture->runs), 1);
    assert_same_run(run_store_unsent_at(fixture->runs, 0), own);
    assert_false(replay_list_find(fixture->replays, friends)->own);
    assert_int_equal(fixture->open->notices[NOTICE_TROUBLE], 1);
    assert_int_equal(count_files(fixture, "outbox"), 0);
}

static void what_kills_left_in_release_0_1_0_is_cleared_and_loses_no_run(void **state) {
    Fixture *fixture = *state;
    AUTO(Run) saved_later = hop(1, 1, ORIGIN_PLAYED, NULL);
    AUTO(Run) torn = hop(2, 1, ORIGIN_PLAYED, NULL);
    AUTO(Run) only_copy = hop(3, 1, ORIGIN_PLAYED, NULL);
    put_as_a_game_would(fixture, saved_later, "", 0);
    put_as_a_game_would(fixture, saved_later, ".7KQ2X0", 0);
    put_as_a_game_would(fixture, torn, ".ZZ0AB1", 9);
    put_as_a_game_would(fixture, only_copy, ".M3N4P5", 0);
    put_as_a_game_would(fixture, saved_later, ".backup", 0);
    restart(fixture);
    assert_int_equal(replay_list_count(fixture->replays), 2);
    assert_non_null(replay_list_find(fixture->replays, only_copy));
    assert_int_equal(count_files(fixture, "replays"), 3);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define MEMORY_TEST(name)                                                                          \
    cmocka_unit_test_setup_teardown(name, set_up_in_memory, tear_down_in_memory)
    const struct CMUnitTest tests[] = {
        TEST(a_journal_is_recovered_only_once_its_game_has_let_go),
        TEST(the_disk_is_never_a_second_behind),
        TEST(a_journal_lasts_until_its_run_is_saved_and_judged),
        TEST(an_empty_or_cut_file_is_marked_and_the_rest_are_listed),
        TEST(a_replay_is_listed_in_any_letter_case),
        TEST(only_a_run_played_here_can_be_the_best),
        TEST(a_run_played_twice_has_one_file),
        MEMORY_TEST(pruning_spares_the_best_and_the_latest),
        MEMORY_TEST(a_friends_better_run_neither_ousts_the_best_nor_is_uploaded),
        TEST(a_replay_with_words_put_in_front_is_kept_for_good),
        MEMORY_TEST(replays_from_before_the_records_are_kept_and_raced_but_not_uploaded),
        TEST(a_best_under_an_earlier_name_counts_once_the_server_says_whose_it_is),
        TEST(a_best_from_a_server_still_counts_after_a_change_of_name),
        TEST(a_best_that_counts_by_its_name_is_vouched_for_too),
        TEST(an_outbox_of_release_0_1_0_is_still_sent_to_its_server),
        TEST(a_file_that_release_0_1_0_took_for_a_best_is_kept_but_not_sent),
        TEST(what_kills_left_in_release_0_1_0_is_cleared_and_loses_no_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
