/* A full disk, another program's lock, and a reader that never finishes. */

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
    assert_int_equal(renamed.naming, NAMING_RETRY);
    assert_string_equal(renamed.player.name, "Ann");

    assert_int_equal(rig_login(rig, "Ann", "Ann").naming, NAMING_OK);
    assert_board(rig, BOARD, "1 Ann 100");
    AUTO(Run) ghost = store_ghost(rig->reader, stored->id, NULL);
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

static void a_full_database_keeps_exactly_what_it_acknowledged(void **state) {
    Rig *rig = *state;
    rig_open(rig, &(StoreOptions){.max_pages = 1}); /* SQLite raises this to the present size */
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
    g_strlcpy(draft.placings[STORE_DAILY].board, DAILY, COURSE_NAME_SIZE);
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
    AUTO(Blob) trail = blob_take(g_malloc0(100 * PAGE_BYTES), 100 * PAGE_BYTES);
    StoreSubmission submission = rig_run("Ann", BOARD, height_px, 60);
    submission.trail = trail;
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

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_locked_database_acknowledges_nothing_and_recovers),
        rig_test(a_disk_that_takes_no_writes_acknowledges_nothing_and_recovers),
        rig_test(a_full_database_keeps_exactly_what_it_acknowledged),
        rig_test(drafts_wait_for_a_database_that_is_locked_at_the_start),
        rig_test(the_log_stays_short),
        rig_test(a_stuck_reader_cannot_grow_the_log_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
