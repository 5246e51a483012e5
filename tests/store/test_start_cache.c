/* The cache that a stop leaves: when it is used, and that it never changes an answer. */

#include "base/macros.h"
#include "bot/bot.h"
#include "os/file.h"
#include "rig.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    INDEX_BYTES = 1 << 16
};

/* A store with these saves all when it is closed. One with the defaults saves nothing so small, and
 * so leaves the cache as a crash would. */
static const StoreOptions saving = {.cached_rows = 1};

static char *cache_path(const Rig *rig, const char *name) {
    return g_build_filename(rig->folder, STORE_CACHE_NAME, name, NULL);
}

static Blob *read_path(const char *path) {
    Blob *content = file_read(path, INT32_MAX, NULL);
    assert_non_null(content);
    return content;
}

static void write_path(const char *path, const void *data, size_t size) {
    assert_true(file_write_unsynced(path, data, size, FILE_MODE_PRIVATE, NULL));
}

static void assert_ranks(Rig *rig, const char *board, const char *expected) {
    StorePage page;
    assert_true(store_page(rig->reader, &(StorePageQuery){board, .limit = 99}, &page, NULL));
    assert_int_equal(page.total, page.rows->len);
    assert_rows(page.rows, expected);
}

/* Saves a board, and then hides Zed's entry behind the store's back. So he is ranked exactly when
 * the cache is used. Returns Ann's best. */
static StoreSubmission save_board(Rig *rig) {
    rig_open(rig, &saving);
    rig_submit(rig, "Zed", 1);
    rig_submit(rig, "Ann", 100);
    rig_submit(rig, "Bob", 200);
    StoreSubmission best = rig_submit(rig, "Ann", 300);
    rig_close(rig);
    rig_sql(rig, "UPDATE entries SET hidden = TRUE WHERE run = 1");
    rig_open(rig, NULL);
    return best;
}

static void assert_ranks_after_crash(Rig *rig, const char *expected) {
    rig_open(rig, NULL);
    assert_ranks(rig, BOARD, expected);
}

static void a_small_board_is_not_saved(void **state) {
    Rig *rig = *state;
    rig_submit(rig, "Ann", 100);
    rig_close(rig);
    AUTO_FREE char *folder = cache_path(rig, NULL);
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

static void runs_that_came_after_it_are_added(void **state) {
    Rig *rig = *state;
    save_board(rig);
    assert_ranks(rig, BOARD, "1 Ann 300, 2 Bob 200, 3 Zed 1");
    rig_submit(rig, "Bob", 250);
    rig_submit(rig, "Bob", 400);
    rig_submit(rig, "Cat", 300);
    rig_post(rig, store_submit, rig_run("Dan", "classic:2@1", 900, 60));
    assert_ranks_after_crash(rig, "1 Bob 400, 2 Ann 300, 3 Cat 300, 4 Zed 1");
}

/* Each act is made with the board out of memory, as `admin` makes it with no server running. */
static void acts_that_came_after_it_are_followed(void **state) {
    Rig *rig = *state;
    StoreSubmission best = save_board(rig);
    rig_act_on_run(rig, ACT_REMOVE, &best);
    assert_ranks_after_crash(rig, "1 Bob 200, 2 Ann 100, 3 Zed 1");
    rig_open(rig, &saving);
    rig_act(rig, (StoreAct){.kind = ACT_BAN, .name = "Bob"});
    rig_open(rig, &saving);
    assert_ranks(rig, BOARD, "1 Ann 100, 2 Zed 1");

    rig_open(rig, NULL);
    rig_assert_sql(rig, "SELECT count(*) = 0 FROM start_cache_marks");
    rig_act_on_run(rig, ACT_RESTORE, &best);
    rig_act(rig, (StoreAct){.kind = ACT_UNBAN, .name = "Bob"});
    assert_ranks_after_crash(rig, "1 Ann 300, 2 Bob 200, 3 Zed 1");
}

static void ignore(void *data G_GNUC_UNUSED) {
}

static void use_code(Rig *rig, char player, DeviceVerb verb) {
    StoreDevicesRequest request = {.action = {verb, "ABCD-EFGH"}};
    memset(&request.asker.key, player, sizeof request.asker.key);
    assert_true(store_manage_devices(rig->store, &request, ignore, NULL));
    store_drain(rig->store);
    assert_int_equal(request.status, STORE_DEVICES_OK);
}

static void players_who_merged_after_it_have_one_row(void **state) {
    Rig *rig = *state;
    save_board(rig);
    use_code(rig, 'B', DEVICES_MAKE_JOIN_CODE);
    use_code(rig, 'A', DEVICES_ENTER_CODE);
    assert_ranks_after_crash(rig, "1 Bob 300, 2 Zed 1");
}

static void submit_daily(Rig *rig, const char *player, int32_t height_px) {
    StoreSubmission run = rig_run(player, BOARD, height_px, SIM_TICKS_PER_SECOND);
    g_strlcpy(run.results[STORE_DAILY].board, DAILY, COURSE_NAME_SIZE);
    rig_post(rig, store_submit, run);
}

static void an_old_run_that_comes_to_another_board_is_added(void **state) {
    Rig *rig = *state;
    rig_open(rig, &saving);
    submit_daily(rig, "Ann", 100);
    submit_daily(rig, "Bob", 200);
    rig_submit(rig, "Ann", 300);
    rig_open(rig, NULL);
    submit_daily(rig, "Ann", 300);
    rig_assert_sql(rig, "SELECT (SELECT count(*) FROM start_cache) = 2 AND max(id) = 3 FROM runs");
    rig_open(rig, NULL);
    assert_ranks(rig, DAILY, "1 Ann 300, 2 Bob 200");
}

static void a_damaged_or_missing_file_is_ignored(void **state) {
    Rig *rig = *state;
    save_board(rig);
    AUTO_FREE char *path = cache_path(rig, "1");
    AUTO(Blob) good = read_path(path);
    AUTO_FREE uint8_t *flipped = g_memdup2(good->data, good->size);
    flipped[good->size - 1] ^= 1;
    const Blob damaged[] = {{flipped, good->size}, {good->data, good->size - 16}, {good->data, 0}};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        write_path(path, damaged[i].data, damaged[i].size);
        assert_ranks_after_crash(rig, "1 Ann 300, 2 Bob 200");
    }
    assert_int_equal(g_remove(path), 0);
    assert_ranks_after_crash(rig, "1 Ann 300, 2 Bob 200");
}

static void a_file_of_another_time_is_ignored(void **state) {
    Rig *rig = *state;
    save_board(rig);
    rig_close(rig);
    AUTO_FREE char *path = cache_path(rig, "1");
    AUTO_FREE char *database = rig_path(rig, "");
    AUTO(Blob) older = read_path(path);
    AUTO(Blob) backup = read_path(database);
    rig_open(rig, &saving);
    rig_submit(rig, "Cat", 900);
    rig_close(rig);
    AUTO(Blob) newer = read_path(path);

    write_path(path, older->data, older->size);
    assert_ranks_after_crash(rig, "1 Cat 900, 2 Ann 300, 3 Bob 200");

    rig_close(rig);
    write_path(path, newer->data, newer->size);
    write_path(database, backup->data, backup->size);
    rig_open(rig, NULL);
    rig_submit(rig, "Dan", 50); /* it has the number that Cat's run had */
    assert_ranks_after_crash(rig, "1 Ann 300, 2 Bob 200, 3 Dan 50");
}

static void an_erasure_removes_it_for_good(void **state) {
    Rig *rig = *state;
    save_board(rig);
    AUTO_FREE char *folder = cache_path(rig, NULL);
    AUTO_FREE char *path = cache_path(rig, "1");
    AUTO(Blob) before = read_path(path);
    rig_act(rig, (StoreAct){.kind = ACT_ERASE, .name = "Ann"});
    assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
    rig_assert_sql(rig, "SELECT count(*) = 0 FROM start_cache_marks");

    assert_true(folder_make(folder, NULL));
    write_path(path, before->data, before->size);
    assert_ranks_after_crash(rig, "1 Bob 200");
}

static RunFingerprint *fingerprint_of(unsigned seed, char player) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, seed);
    AUTO(Run) run = bot_play(course, (BotStyle){BOT_MAX_SKILL, 0, 60 * SIM_TICKS_PER_SECOND});
    PlayerKey key;
    memset(&key, player, sizeof key);
    return run_fingerprint_of(run, key.bytes);
}

static void submit_play(Rig *rig, const char *player, unsigned seed) {
    AUTO(RunFingerprint) fingerprint = fingerprint_of(seed, player[0]);
    AUTO(Blob) saved = run_fingerprint_save(fingerprint);
    StoreSubmission run = rig_run(player, BOARD, 100, SIM_TICKS_PER_SECOND);
    run.fingerprint = saved;
    rig_post(rig, store_submit, run);
}

/* Whether a start with an index of that size would let the player hand in the play. */
static bool may_hand_in(Rig *rig, size_t index_bytes, char player, unsigned seed) {
    AUTO(CopyIndex) copies = copy_index_new(index_bytes);
    rig_open(rig, &(StoreOptions){.copies = copies});
    rig_close(rig);
    AUTO(RunFingerprint) fingerprint = fingerprint_of(seed, player);
    return copy_index_claim(copies, fingerprint, 0, &(uint32_t){0});
}

static void copies_are_known_from_the_cache_and_from_later_runs(void **state) {
    Rig *rig = *state;
    AUTO(CopyIndex) copies = copy_index_new(INDEX_BYTES);
    rig_open(rig, &(StoreOptions){.cached_rows = 1, .copies = copies});
    submit_play(rig, "Ann", 1);
    rig_open(rig, NULL);
    submit_play(rig, "Bob", 2);
    assert_false(may_hand_in(rig, 2 * INDEX_BYTES, 'C', 1));

    rig_sql(rig, "DELETE FROM fingerprints WHERE run = 1"); /* only the cache has it now */
    assert_false(may_hand_in(rig, INDEX_BYTES, 'B', 1));
    assert_true(may_hand_in(rig, INDEX_BYTES, 'A', 1));
    assert_false(may_hand_in(rig, INDEX_BYTES, 'A', 2));

    rig_open(rig, NULL);
    use_code(rig, 'B', DEVICES_MAKE_JOIN_CODE);
    use_code(rig, 'A', DEVICES_ENTER_CODE);
    assert_true(may_hand_in(rig, INDEX_BYTES, 'B', 1));
    rig_open(rig, NULL);
    rig_act(rig, (StoreAct){.kind = ACT_ERASE, .name = "Bob"});
    assert_true(may_hand_in(rig, INDEX_BYTES, 'C', 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_small_board_is_not_saved),
        rig_test(runs_that_came_after_it_are_added),
        rig_test(acts_that_came_after_it_are_followed),
        rig_test(players_who_merged_after_it_have_one_row),
        rig_test(an_old_run_that_comes_to_another_board_is_added),
        rig_test(a_damaged_or_missing_file_is_ignored),
        rig_test(a_file_of_another_time_is_ignored),
        rig_test(an_erasure_removes_it_for_good),
        rig_test(copies_are_known_from_the_cache_and_from_later_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
