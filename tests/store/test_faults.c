/* A full disk, another program's lock, and a reader that never finishes. */

#include "os/disk.h"
#include "rig.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>

enum {
    PAGE_BYTES = 4096
};

static void wait_until_writable(Rig *rig) {
    for (int tries = 0; !store_health(rig->store).writable; tries++) {
        assert_true(tries < 6000);
        g_usleep(10000);
    }
}

static void assert_writes_wait_and_reads_go_on(Rig *rig, const StoreSubmission *stored) {
    assert_int_equal(rig_submit(rig, "Bob", 200).status, STORE_RETRY);
    assert_false(store_health(rig->store).writable);
    assert_false(store_moderate(rig->store, &(StoreAct){.kind = ACT_BAN, .name = "Ann"}, NULL));
    StoreLogin renamed = rig_login(rig, "Ann", "Annie");
    assert_int_equal(renamed.name_status, STORE_NAME_RETRY);
    assert_string_equal(renamed.player.name, "Ann");

    assert_int_equal(rig_login(rig, "Ann", "Ann").name_status, STORE_NAME_OK);
    assert_board(rig, BOARD, "1 Ann 100");
    AUTO(Run) ghost = store_ghost(rig->reader, &stored->id, NULL);
    assert_non_null(ghost);
}

static void assert_recovers(Rig *rig) {
    wait_until_writable(rig);
    assert_int_equal(rig_submit(rig, "Bob", 200).status, STORE_STORED);
    rig_open(rig, NULL);
    assert_board(rig, BOARD, "1 Bob 200, 2 Ann 100");
    assert_true(store_check(rig->reader, NULL));
}

static sqlite3 *hold_open(Rig *rig, const char *sql) {
    AUTO_FREE char *path = rig_path(rig, "");
    sqlite3 *other;
    sqlite3_open(path, &other);
    assert_int_equal(sqlite3_exec(other, sql, NULL, NULL, NULL), SQLITE_OK);
    return other;
}

static void a_locked_database_acknowledges_nothing_and_recovers(void **state) {
    Rig *rig = *state;
    StoreSubmission stored = rig_submit(rig, "Ann", 100);
    sqlite3 *other = hold_open(rig, "BEGIN IMMEDIATE");
    assert_writes_wait_and_reads_go_on(rig, &stored);
    sqlite3_close(other);
    assert_recovers(rig);
}

/* Here the commit itself fails, after every statement has succeeded. */
static void a_disk_that_takes_no_writes_acknowledges_nothing_and_recovers(void **state) {
    Rig *rig = *state;
    StoreSubmission stored = rig_submit(rig, "Ann", 100);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){PAGE_BYTES, usual.rlim_max});
    assert_writes_wait_and_reads_go_on(rig, &stored);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_recovers(rig);
}

static int64_t database_pages(Rig *rig) {
    StoreTotals totals;
    assert_true(store_totals(rig->reader, &totals, NULL));
    return totals.bytes / PAGE_BYTES;
}

static void a_full_database_keeps_exactly_what_it_acknowledged(void **state) {
    Rig *rig = *state;
    rig_open(rig, &(StoreOptions){.max_pages = (uint32_t)database_pages(rig) + 1});
    int32_t stored = 0;
    while (rig_submit(rig, "Ann", stored + 1).status == STORE_STORED) {
        assert_true(++stored < PAGE_BYTES);
    }
    AUTO_FREE char *expected = g_strdup_printf("1 Ann %d", stored);
    assert_board(rig, BOARD, expected);
    rig_open(rig, NULL);
    assert_board(rig, BOARD, expected);
}

static void drafts_wait_for_a_database_that_is_locked_at_the_start(void **state) {
    Rig *rig = *state;
    StoreSubmission draft = rig_run("Ann", BOARD, 100, 60);
    draft.draft = 1;
    g_strlcpy(draft.results[STORE_DAILY].board, DAILY, COURSE_NAME_SIZE);
    rig_post(rig, store_save_draft, draft);
    rig_close(rig);
    sqlite3 *other = hold_open(rig, "BEGIN IMMEDIATE");
    rig_open(rig, NULL);
    assert_board(rig, DAILY, "");
    sqlite3_close(other);
    rig_submit(rig, "Bob", 200);
    assert_board(rig, DAILY, "1 Ann 100");
}

static int64_t log_pages(Rig *rig) {
    AUTO_FREE char *path = rig_path(rig, "-wal");
    GStatBuf status;
    assert_int_equal(g_stat(path, &status), 0);
    return status.st_size / PAGE_BYTES;
}

/* A run that takes about a hundred pages. */
static StoreStatus submit_bulky(Rig *rig, int32_t height_px) {
    AUTO(Blob) fingerprint = blob_take(g_malloc0(100 * PAGE_BYTES), 100 * PAGE_BYTES);
    StoreSubmission submission = rig_run("Ann", BOARD, height_px, 60);
    submission.fingerprint = fingerprint;
    return rig_post(rig, store_submit, submission).status;
}

static void the_log_stays_short(void **state) {
    Rig *rig = *state;
    for (int32_t i = 0; i < 40; i++) {
        assert_int_equal(submit_bulky(rig, i), STORE_STORED);
    }
    assert_in_range(log_pages(rig), 1, 2500);
}

static void a_stuck_reader_cannot_grow_the_log_without_end(void **state) {
    Rig *rig = *state;
    rig_open(rig, &(StoreOptions){.max_log_pages = 250});
    rig_submit(rig, "Ann", 1);
    sqlite3 *other = hold_open(rig, "BEGIN; SELECT * FROM runs");
    for (int32_t i = 0; i < 10; i++) {
        assert_int_equal(submit_bulky(rig, 10 + i), i < 3 ? STORE_STORED : STORE_RETRY);
    }
    assert_in_range(log_pages(rig), 250, 400);
    sqlite3_close(other);
    wait_until_writable(rig);
    assert_int_equal(submit_bulky(rig, 100), STORE_STORED);
}

static StoreStatus submit_bulky_daily(Rig *rig, int32_t height_px) {
    AUTO(Blob) fingerprint = blob_take(g_malloc0(10 * PAGE_BYTES), 10 * PAGE_BYTES);
    StoreSubmission submission = rig_run("Ann", BOARD, height_px, 60);
    submission.fingerprint = fingerprint;
    submission.draft = 1;
    g_strlcpy(submission.results[STORE_DAILY].board, DAILY, COURSE_NAME_SIZE);
    return rig_post(rig, store_submit, submission).status;
}

static void a_full_database_takes_dailies_until_half_its_reserve_is_gone(void **state) {
    Rig *rig = *state;
    StoreOptions options = {.max_pages = 1, .margin_bytes = 100 * PAGE_BYTES};
    rig_open(rig, &options); /* with a reserve of 50 pages */
    assert_int_equal(rig_submit(rig, "Bob", 100).status, STORE_RETRY);
    for (int32_t i = 1; i <= 3; i++) {
        assert_true(store_health(rig->store).takes_dailies);
        assert_int_equal(submit_bulky_daily(rig, i), STORE_STORED);
    }
    assert_false(store_health(rig->store).takes_dailies);
    assert_int_equal(submit_bulky_daily(rig, 4), STORE_STORED); /* it was under way */
    assert_true(rig_act(rig, (StoreAct){.kind = ACT_BAN, .name = "Ann"}));
    assert_false(store_health(rig->store).writable);
}

static int64_t file_pages(Rig *rig) {
    AUTO_FREE char *path = rig_path(rig, "");
    return (int64_t)disk_occupied(path) / PAGE_BYTES + log_pages(rig);
}

static void erasing_gives_the_space_back(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Bob", 1);
    int64_t pages_before = database_pages(rig);
    for (uint32_t seed = 0; seed < 300; seed++) { /* more than one step's worth */
        AUTO_FREE char *course = g_strdup_printf("classic:%u", seed);
        rig_post(rig, store_submit, rig_run("Ann", course, 2, 60));
    }
    submit_bulky(rig, 3);
    submit_bulky_daily(rig, 4);
    assert_true(database_pages(rig) > pages_before + 110);
    rig_act(rig, (StoreAct){.kind = ACT_ERASE, .name = "Ann"});
    assert_in_range(file_pages(rig), pages_before, pages_before + 5);
    assert_board(rig, BOARD, "1 Bob 1");
    assert_true(store_check(rig->reader, NULL));
    rig_assert_sql(rig, "SELECT count(*) = 1 FROM acts");
    /* A day's board stays, since it fixes that day's tower. */
    rig_assert_sql(rig, "SELECT count(*) = 2 FROM boards");
}

static void a_query_lets_go_of_its_arguments_when_it_ends(void **state) {
    AUTO(Db) db = test_database_open(((Rig *)*state)->folder, NULL);
    const char *sql = "SELECT ? IS NULL";
    assert_int_equal(db_run(db, sql, DB_ARGS(db_text("borrowed"))), 0);
    assert_int_equal(db_run(db, sql, NULL), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_locked_database_acknowledges_nothing_and_recovers),
        rig_test(a_disk_that_takes_no_writes_acknowledges_nothing_and_recovers),
        rig_test(a_full_database_keeps_exactly_what_it_acknowledged),
        rig_test(drafts_wait_for_a_database_that_is_locked_at_the_start),
        rig_test(the_log_stays_short),
        rig_test(a_stuck_reader_cannot_grow_the_log_without_end),
        rig_test(a_full_database_takes_dailies_until_half_its_reserve_is_gone),
        rig_test(erasing_gives_the_space_back),
        rig_test(a_query_lets_go_of_its_arguments_when_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
