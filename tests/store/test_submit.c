/* Which runs are kept, and on which boards. */

#include "base/macros.h"
#include "rig.h"

#include <poll.h>
#include <string.h>

static void assert_placed(StoreSubmission submission, StoreStatus status, uint32_t rank,
                          uint32_t total) {
    assert_int_equal(submission.status, status);
    assert_int_equal(submission.results[STORE_OPEN].rank, rank);
    assert_int_equal(submission.results[STORE_OPEN].total, total);
}

static int64_t runs_kept(Rig *rig) {
    StoreTotals totals;
    assert_true(store_totals(rig->reader, &totals, NULL));
    return totals.runs;
}

static StoreSubmission daily_run(const char *player, int32_t height_px, bool on_open_board) {
    StoreSubmission submission = rig_run(player, BOARD, height_px, SIM_TICKS_PER_SECOND);
    g_strlcpy(submission.results[STORE_DAILY].board, DAILY, COURSE_NAME_SIZE);
    if (!on_open_board) {
        submission.results[STORE_OPEN].board[0] = '\0';
    }
    submission.live = true;
    submission.draft = 7;
    return submission;
}

static void every_best_is_kept_and_nothing_else(void **state) {
    Rig *rig = *state;
    StoreSubmission first = rig_submit(rig, "Ann", 100);
    assert_placed(first, STORE_STORED, 1, 1);
    assert_placed(rig_submit(rig, "Bob", 200), STORE_STORED, 1, 2);
    assert_placed(rig_submit(rig, "Ann", 50), STORE_NOT_BEST, 2, 2);
    assert_placed(rig_submit(rig, "Ann", 300), STORE_STORED, 1, 2);
    assert_placed(rig_submit(rig, "Ann", 100), STORE_DUPLICATE, 1, 2);

    rig_open(rig, NULL);
    assert_placed(rig_submit(rig, "Bob", 200), STORE_DUPLICATE, 2, 2);
    assert_board(rig, BOARD, "1 Ann 300, 2 Bob 200");
    assert_int_equal(runs_kept(rig), 3);
    AUTO(Run) ghost = store_ghost(rig->reader, &first.id, NULL);
    assert_int_equal(ghost->content.claim.height_px, 100);
}

static void ties_go_to_the_quicker_run_and_then_to_the_earlier(void **state) {
    Rig *rig = *state;
    StoreSubmission bob = rig_submit(rig, "Bob", 100);
    StoreSubmission ann = rig_submit(rig, "Ann", 100);
    assert_memory_not_equal(ann.id.bytes, bob.id.bytes, 12); /* the part that is a hash */
    rig_post(rig, store_submit, rig_run("Cy", BOARD, 100, SIM_TICKS_PER_SECOND - 1));
    assert_board(rig, BOARD, "1 Cy 100, 2 Bob 100, 3 Ann 100");
    rig_open(rig, NULL);
    assert_board(rig, BOARD, "1 Cy 100, 2 Bob 100, 3 Ann 100");
}

static void a_board_that_is_read_again_has_the_same_order(void **state) {
    Rig *rig = *state;
    const int32_t heights[] = {256, 70000, 1, 255, 1 << 24, 256, 65536};
    const char *sorted =
        "1 Ed 16777216, 2 Bd 70000, 3 Gd 65536, 4 Ad 256, 5 Fd 256, 6 Dd 255, 7 Cd 1";
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        rig_submit(rig, (char[]){(char)('A' + i), 'd', '\0'}, heights[i]);
    }
    assert_board(rig, BOARD, sorted);
    rig_open(rig, NULL);
    assert_board(rig, BOARD, sorted);
}

static void keys_that_start_alike_keep_their_own_ghosts(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Ann", 100);
    StoreSubmission twin = rig_run("Amy", BOARD, 100, SIM_TICKS_PER_SECOND);
    twin.key.bytes[PLAYER_KEY_SIZE - 1]++;
    twin = rig_post(rig, store_submit, twin);
    AUTO(Run) ghost = store_ghost(rig->reader, &twin.id, NULL);
    assert_string_equal(ghost->player, "Amy");
}

static void a_ghost_comes_back_byte_for_byte(void **state) {
    Rig *rig = *state;
    const char *const courses[] = {"rush:18446744073709551615", "level:steps", "level:steps"};
    for (uint32_t i = 0; i < COUNT_OF(courses); i++) {
        StoreSubmission submission = rig_run("Ann", courses[i], 10, 100 - i);
        AUTO(Run) sent = run_ref(submission.run);
        submission = rig_post(rig, store_submit, submission);
        AUTO(Run) ghost = store_ghost(rig->reader, &submission.id, NULL);
        assert_true(blob_equal(ghost->bytes, sent->bytes));
    }
}

static void one_run_stands_on_a_daily_and_an_open_board(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Bob", 200);
    StoreSubmission both = rig_post(rig, store_submit, daily_run("Ann", 100, true));
    assert_rows(store_run_rows(rig->reader, &both.id, NULL), "1 Ann 100, 2 Ann 100");

    StoreSubmission lesser = rig_post(rig, store_submit, daily_run("Bob", 150, true));
    assert_int_equal(lesser.status, STORE_STORED);
    assert_int_equal(lesser.results[STORE_OPEN].status, STORE_NOT_BEST);
    assert_int_equal(runs_kept(rig), 3);
}

static void a_run_that_reaches_its_boards_apart_is_still_one_run(void **state) {
    Rig *rig = *state;
    rig_post(rig, store_submit, daily_run("Ann", 100, false));
    assert_placed(rig_submit(rig, "Ann", 100), STORE_STORED, 1, 1);

    StoreSubmission upload = rig_submit(rig, "Bob", 200);
    rig_post(rig, store_submit, daily_run("Bob", 200, false));
    g_autoptr(GArray) rows = store_run_rows(rig->reader, &upload.id, NULL);
    assert_int_equal(rows->len, 2);
    assert_true(g_array_index(rows, StoreRow, 0).live);
    assert_int_equal(runs_kept(rig), 2);
}

static void a_new_board_needs_leave(void **state) {
    Rig *rig = *state;
    StoreSubmission submission = rig_run("Ann", BOARD, 100, 60);
    submission.may_start_board = false;
    assert_int_equal(rig_post(rig, store_submit, submission).status, STORE_NEW_BOARD);
    assert_true(rig_submit(rig, "Ann", 100).results[STORE_OPEN].started_board);
    assert_false(rig_submit(rig, "Ann", 200).results[STORE_OPEN].started_board);
}

static void only_the_last_draft_of_an_unfinished_run_counts(void **state) {
    Rig *rig = *state;
    rig_post(rig, store_save_draft, daily_run("Ann", 100, false));
    assert_int_equal(rig_post(rig, store_save_draft, daily_run("Ann", 200, false)).status,
                     STORE_STORED);
    rig_post(rig, store_save_draft, daily_run("Bob", 900, false));
    assert_board(rig, DAILY, "");
    rig_post(rig, store_submit, daily_run("Bob", 150, false));

    rig_open(rig, NULL);
    assert_board(rig, DAILY, "1 Ann 200, 2 Bob 150");
    assert_board(rig, BOARD, "");
    assert_int_equal(runs_kept(rig), 2);
}

static void every_draft_of_a_crowd_is_recovered(void **state) {
    Rig *rig = *state;
    rig_post(rig, store_save_draft, daily_run("Ann", 100, false));
    StoreSubmission last = daily_run("Bob", 200, false);
    last.now = 1;
    rig_post(rig, store_save_draft, last);
    rig_sql(rig,
            "WITH RECURSIVE up (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM up WHERE n < 400) "
            "INSERT INTO drafts (number, player, board, lag_ms, saved_at, content, server) "
            "SELECT n, player, board, 0, 0, content, server FROM up, drafts WHERE player = 1");
    rig_open(rig, NULL);
    assert_board(rig, DAILY, "1 Bob 200, 2 Ann 100");
    assert_int_equal(runs_kept(rig), 2);
    rig_assert_sql(rig, "SELECT count(*) = 0 FROM drafts");
}

static void count_down(void *left) {
    --*(int *)left;
}

static void a_full_queue_refuses_and_answers_wake_a_poll(void **state) {
    Rig *rig = *state;
    const StoreOptions limits[] = {{.queue_jobs = 1}, {.queue_bytes = 1}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        rig_open(rig, &limits[i]);
        StoreSubmission first = rig_run("Ann", BOARD, 100, 60);
        StoreSubmission second = rig_run("Bob", BOARD, 100, 60);
        int left = 1;
        assert_true(store_submit(rig->store, &first, count_down, &left));
        assert_false(store_submit(rig->store, &second, count_down, &left));
        assert_int_equal(store_health(rig->store).queued_writes, 1);
        while (left > 0) {
            assert_int_equal(poll(&(struct pollfd){store_fd(rig->store), POLLIN, 0}, 1, 60000), 1);
            store_dispatch(rig->store);
        }
        run_unref(first.run);
        assert_int_equal(rig_post(rig, store_submit, second).results[STORE_OPEN].rank, 2);
    }
}

static void closing_loses_none_of_a_burst(void **state) {
    enum {
        BURST = 500
    };
    Rig *rig = *state;
    AUTO_FREE StoreSubmission *burst = g_new(StoreSubmission, BURST);
    for (int i = 0; i < BURST; i++) {
        burst[i] = rig_run(i % 2 ? "Ann" : "Bob", BOARD, i, 60);
    }
    int left = BURST;
    for (int i = 0; i < BURST; i++) {
        assert_true(store_submit(rig->store, &burst[i], count_down, &left));
    }
    rig_open(rig, NULL);
    assert_int_equal(left, 0);
    assert_board(rig, BOARD, "1 Ann 499, 2 Bob 498");
    assert_int_equal(runs_kept(rig), BURST);
    for (int i = 0; i < BURST; i++) {
        run_unref(burst[i].run);
    }
}

static void a_large_run_is_stored_compressed_and_comes_back_whole(void **state) {
    Rig *rig = *state;
    StoreSubmission submission = rig_run("Ann", BOARD, 100, SIM_MAX_TICKS);
    AUTO(Run) run = run_ref(submission.run);
    assert_true(run->bytes->size > 40000);
    submission = rig_post(rig, store_submit, submission);
    assert_in_range(submission.stored_bytes, 1, run->bytes->size / 3);
    rig_assert_sql(rig, "SELECT length(content) < 40000 / 3 FROM runs");
    AUTO(Run) ghost = store_ghost(rig->reader, &submission.id, NULL);
    assert_true(blob_equal(ghost->bytes, run->bytes));

    rig_sql(rig, "UPDATE runs SET content = substr(content, 1, 20)");
    Error *error = NULL;
    assert_null(store_ghost(rig->reader, &submission.id, &error));
    assert_error(&error, ERROR_DAMAGED, "does not decompress");
}

static void ignore(void *unused G_GNUC_UNUSED) {
}

/* They come faster than one commit, so all but the first are as good as sure to be one batch. */
static void writes_that_share_a_transaction_see_each_other(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Ann", 100);
    const struct {
        const char *player, *course;
        int32_t height_px;
        StoreStatus status;
    } wanted[] = {{"Ann", BOARD, 50, STORE_NOT_BEST},  {"Ann", BOARD, 300, STORE_STORED},
                  {"Ann", BOARD, 200, STORE_NOT_BEST}, {"Ann", BOARD, 300, STORE_DUPLICATE},
                  {"Bob", BOARD, 150, STORE_STORED},   {"Bob", BOARD, 250, STORE_STORED},
                  {"bob", BOARD, 10, STORE_STORED},    {"Ann", "rush:2", 5, STORE_STORED},
                  {"Bob", "rush:2", 6, STORE_STORED},  {"Ann", "rush:2", 5, STORE_DUPLICATE}};
    StoreSubmission burst[COUNT_OF(wanted)];
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        burst[i] = rig_run(wanted[i].player, wanted[i].course, wanted[i].height_px, 60);
    }
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_true(store_submit(rig->store, &burst[i], ignore, NULL));
    }
    store_drain(rig->store);
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_int_equal(burst[i].status, wanted[i].status);
        run_unref(burst[i].run);
    }
    assert_int_equal(burst[6].results[STORE_OPEN].total, 3);
    assert_board(rig, "rush:2@1", "1 Bob 6, 2 Ann 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(writes_that_share_a_transaction_see_each_other),
        rig_test(every_best_is_kept_and_nothing_else),
        rig_test(ties_go_to_the_quicker_run_and_then_to_the_earlier),
        rig_test(a_board_that_is_read_again_has_the_same_order),
        rig_test(keys_that_start_alike_keep_their_own_ghosts),
        rig_test(a_ghost_comes_back_byte_for_byte),
        rig_test(one_run_stands_on_a_daily_and_an_open_board),
        rig_test(a_run_that_reaches_its_boards_apart_is_still_one_run),
        rig_test(a_new_board_needs_leave),
        rig_test(only_the_last_draft_of_an_unfinished_run_counts),
        rig_test(every_draft_of_a_crowd_is_recovered),
        rig_test(a_full_queue_refuses_and_answers_wake_a_poll),
        rig_test(closing_loses_none_of_a_burst),
        rig_test(a_large_run_is_stored_compressed_and_comes_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
