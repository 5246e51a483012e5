/* Upgrading the database of schema version 1, with a kill or a full disk at each point on the way.
 */

#include "os/file.h"
#include "rig.h"
#include "store/event_reader.h"
#include "support/scratch.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STEPS_BETWEEN_KILLS = 101, /* of SQLite's virtual machine */
    V1_RUNS = 11
};

/* SQLite's hook for new connections takes no data. Only a child sets it. */
static int steps_to_live;

static int count_step(void *unused G_GNUC_UNUSED) {
    return --steps_to_live == 0 ? raise(SIGKILL) : 0;
}

static int watch_connection(sqlite3 *handle, char **message G_GNUC_UNUSED,
                            const sqlite3_api_routines *api G_GNUC_UNUSED) {
    sqlite3_progress_handler(handle, 1, count_step, NULL);
    return SQLITE_OK;
}

static char *copy_of_version_1(void) {
    Rig rig = {.folder = scratch_new()};
    AUTO_FREE char *path = rig_path(&rig, "");
    AUTO(Blob) bytes = file_read(TESTS_DIR "/store/v1/" STORE_FILE_NAME, 1 << 20, NULL);
    assert_true(file_write(path, bytes->data, bytes->size, FILE_MODE_PRIVATE, NULL));
    return rig.folder;
}

static bool is_killed_while_opening(const char *folder, int steps) {
    pid_t child = fork();
    if (child == 0) {
        steps_to_live = steps;
        sqlite3_auto_extension((void (*)(void))watch_connection);
        _exit(store_open(folder, NULL, NULL) ? 0 : 1);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    return status != 0;
}

static void assert_whole(char *folder) {
    Rig rig = {.folder = folder};
    rig_open(&rig, NULL);
    assert_true(store_check(rig.reader, NULL));
    assert_board(&rig, "classic:7@1", "1 Ada 3823, 2 Grace 1902");
    assert_board(&rig, DAILY, "1 Dawn 1273, 2 星の旅人 1023, 3 Dusk 789");
    AUTO_CLEAR(StoreRunDetails) details = {0};
    int runs = 0;
    for (; store_next_run_details(rig.reader, &details, NULL); runs++) {
        assert_true(details.has_right_id);
    }
    assert_int_equal(runs, V1_RUNS);
    assert_true(store_player(rig.reader, "ZOË", &(StorePlayer){0}, NULL));
    StoreEvent daily;
    AUTO_CLEAR(StoreStandings) standings = {0};
    assert_true(store_find_event(rig.reader, "daily-2027-01-02", 0, &daily, NULL) &&
                daily.number > 0);
    assert_true(
        store_standings(rig.reader, &daily, &(StorePageQuery){.limit = 9}, &standings, NULL));
    assert_int_equal(standings.total, 3);
    assert_true(text_starts_with(daily.courses[0].course, "rush:"));
    rig_close(&rig);
    rig_assert_sql(&rig, "PRAGMA auto_vacuum");
    rig_assert_sql(&rig, "SELECT min(player IS id) FROM players LEFT JOIN devices USING (key)");
    rig_assert_sql(&rig, "SELECT count(*) = 1 FROM fingerprints JOIN runs ON id = run WHERE level");
    rig_assert_sql(&rig,
                   "SELECT newest_player = (SELECT max(id) FROM players) FROM runs WHERE removed");
}

static void an_upgrade_that_is_killed_at_any_point_loses_nothing(void **state G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func((GDestroyNotify)scratch_free);
    /* Every fork comes before this process has threads. */
    for (bool killed = true; killed;) {
        char *folder = copy_of_version_1();
        killed = is_killed_while_opening(folder, 1 + (int)folders->len * STEPS_BETWEEN_KILLS);
        g_ptr_array_add(folders, folder);
    }
    assert_true(folders->len > 10);
    for (guint i = 0; i < folders->len; i++) {
        assert_whole(folders->pdata[i]);
    }
}

static void an_upgrade_that_runs_out_of_room_says_so_and_loses_nothing(void **state G_GNUC_UNUSED) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    int failures = 0;
    /* From the size of the log's index, without which the database cannot even be read. */
    for (rlim_t most_bytes = 32 << 10;; most_bytes += 8 << 10, failures++) {
        char *folder = copy_of_version_1();
        AUTO(Error) error = NULL;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){most_bytes, usual.rlim_max});
        store_close(store_open(folder, NULL, &error));
        setrlimit(RLIMIT_FSIZE, &usual);
        if (error) {
            assert_contains(error->message, "is unchanged; make room on its disk");
            rig_assert_sql(&(Rig){.folder = folder},
                           "SELECT user_version = 1 FROM pragma_user_version, trails");
        }
        assert_whole(folder);
        scratch_free(folder);
        if (!error) {
            break;
        }
    }
    assert_true(failures > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upgrade_that_is_killed_at_any_point_loses_nothing),
        cmocka_unit_test(an_upgrade_that_runs_out_of_room_says_so_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
