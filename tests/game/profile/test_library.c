#include "files/ghost_file.h"
#include "game/profile/profile.h"
#include "replay/recorder.h"
#include "support/check.h"
#include "support/scratch.h"

/* Waits, then jumps once or twice on the spot. The sooner or the higher, the better. */
static Run *hop(uint32_t wait, unsigned jumps, RunOrigin origin) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 1);
    AUTO(Recorder) recorder = recorder_new(course, origin);
    recorder_hold(recorder, KEYS_NONE, wait, NULL);
    for (unsigned i = 0; i < jumps; i++) {
        recorder_hold(recorder, KEYS_JUMP, 1, NULL);
        recorder_hold(recorder, KEYS_NONE, 3, NULL);
    }
    return recorder_run(recorder, NULL);
}

static void expect_saved(void *context, const Error *error) {
    (void)context;
    assert_no_error(error);
}

static void add(Profile *profile, Run *run) {
    library_add(profile->library, run, 1800000000, expect_saved, NULL);
}

static Profile *reopen(Profile *profile) {
    AUTO_FREE char *folder = g_strdup(profile->folder);
    profile_free(profile);
    profile = profile_open(folder, NULL);
    worker_drain(profile->disk);
    return profile;
}

static int open_profile(void **state) {
    AUTO_FREE char *folder = scratch_new();
    *state = reopen(profile_open(folder, NULL));
    return 0;
}

static int remove_profile(void **state) {
    char *folder = g_strdup(((Profile *)*state)->folder);
    profile_free(*state);
    scratch_free(folder);
    return 0;
}

static void put_file(const Profile *profile, const char *name, Blob *bytes, size_t size) {
    AUTO_FREE char *path = g_build_filename(profile->folder, "replays", name, NULL);
    assert_true(g_file_set_contents(path, (const char *)bytes->data, (gssize)size, NULL));
}

static void an_empty_or_cut_file_is_marked_and_the_rest_are_listed(void **state) {
    AUTO(Run) run = hop(1, 1, ORIGIN_PLAYED);
    AUTO(Blob) bytes = ghost_file_encode(run);
    add(*state, run);
    put_file(*state, "empty.ghost", bytes, 0);
    put_file(*state, "cut.ghost", bytes, bytes->size - 3);
    Profile *profile = *state = reopen(*state);

    assert_int_equal(library_count(profile->library), 3);
    for (size_t i = 0; i < 3; i++) {
        const Replay *replay = library_at(profile->library, i);
        bool broken = strstr(replay->path, "empty.ghost") || strstr(replay->path, "cut.ghost");
        assert_int_equal(replay->run == NULL, broken);
        assert_int_equal(replay->problem != NULL, broken);
    }
}

static void only_a_run_played_here_can_be_the_best(void **state) {
    AUTO(Run) own = hop(5, 1, ORIGIN_PLAYED);
    AUTO(Run) slower = hop(9, 1, ORIGIN_PLAYED);
    AUTO(Run) practice = hop(1, 2, ORIGIN_PRACTICE);
    AUTO(Run) friends = hop(2, 2, ORIGIN_PLAYED);
    AUTO(Blob) bytes = ghost_file_encode(friends);
    add(*state, own);
    add(*state, slower);
    add(*state, practice);
    put_file(*state, "friend.ghost", bytes, bytes->size);
    Profile *profile = *state = reopen(*state);

    assert_int_equal(library_count(profile->library), 4);
    assert_true(blob_equal(library_best(profile->library, own->course)->bytes, own->bytes));
    AUTO(Course) other = course_new_climb(MODE_RUSH, 1);
    assert_null(library_best(profile->library, other));
}

static void a_run_added_twice_has_one_file(void **state) {
    AUTO(Run) run = hop(1, 1, ORIGIN_PLAYED);
    add(*state, run);
    Profile *profile = *state = reopen(*state);
    library_add(profile->library, run, 1900000000, expect_saved, NULL);
    profile = *state = reopen(profile);
    assert_int_equal(library_count(profile->library), 1);
}

static void pruning_spares_the_best_and_the_latest(void **state) {
    Profile *profile = *state;
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_unref);
    for (uint32_t i = 0; i < LIBRARY_KEEP_LATEST + 4; i++) {
        g_ptr_array_add(runs, hop(1 + i, 1, ORIGIN_PLAYED));
        add(profile, runs->pdata[i]);
    }
    library_prune(profile->library);
    profile = *state = reopen(profile);
    for (guint i = 0; i < runs->len; i++) {
        assert_int_equal(library_has(profile->library, runs->pdata[i]), i == 0 || i >= 4);
    }
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_profile, remove_profile)
    const struct CMUnitTest tests[] = {
        TEST(an_empty_or_cut_file_is_marked_and_the_rest_are_listed),
        TEST(only_a_run_played_here_can_be_the_best),
        TEST(a_run_added_twice_has_one_file),
        TEST(pruning_spares_the_best_and_the_latest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
