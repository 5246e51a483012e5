#include "game/profile/journal.h"
#include "os/file.h"
#include "replay/recorder.h"
#include "support/check.h"
#include "support/scratch.h"

enum {
    TICKS = 200
};

typedef struct {
    char *folder;
    Worker *worker;
    Journal *journal;
    Run *run;
} Played;

static int play(void **state) {
    Played *played = *state = g_new0(Played, 1);
    AUTO(Course) course = course_new_climb(MODE_RUSH, 7);
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_PLAYED);
    played->folder = scratch_new();
    played->worker = worker_new();
    played->journal = journal_begin(played->worker, played->folder, course, ORIGIN_PLAYED, "a:1");
    for (unsigned tick = 0; tick < TICKS; tick++) {
        SimKeys keys = (tick / 3) & KEYS_ALL;
        recorder_hold(recorder, keys, 1, NULL);
        journal_record(played->journal, keys);
    }
    played->run = recorder_run(recorder, NULL);
    worker_drain(played->worker);
    return 0;
}

static void end(Played *played, bool safe) {
    journal_end(TAKE(played->journal), safe);
    worker_drain(played->worker);
}

static int clean_up(void **state) {
    Played *played = *state;
    if (played->journal) {
        end(played, true);
    }
    worker_free(played->worker);
    run_unref(played->run);
    scratch_free(played->folder);
    g_free(played);
    return 0;
}

static Blob *read_journal(const Played *played) {
    g_autoptr(GDir) dir = g_dir_open(played->folder, 0, NULL);
    AUTO_FREE char *path = g_build_filename(played->folder, g_dir_read_name(dir), NULL);
    return file_read(path, SIZE_MAX, NULL);
}

static uint32_t ticks_in(const void *data, size_t size) {
    AUTO(Recovery) recovery = journal_parse(data, size, NULL);
    assert_true(!recovery || run_verify(recovery->run, NULL));
    return recovery ? recovery->run->content.claim.ticks : 0;
}

static void the_disk_is_never_a_second_behind(void **state) {
    AUTO(Blob) bytes = read_journal(*state);
    assert_in_range(ticks_in(bytes->data, bytes->size), TICKS - SIM_TICKS_PER_SECOND + 1, TICKS);
}

static void a_journal_is_recovered_only_once_its_game_has_let_go(void **state) {
    Played *played = *state;
    g_autoptr(GPtrArray) early = journal_recover(played->folder);
    assert_int_equal(early->len, 0);

    end(played, false);
    g_autoptr(GPtrArray) found = journal_recover(played->folder);
    assert_int_equal(found->len, 1);
    const Recovery *recovery = found->pdata[0];
    assert_true(blob_equal(recovery->run->bytes, played->run->bytes));
    assert_string_equal(recovery->server, "a:1");
}

static void a_run_that_is_safe_leaves_no_journal(void **state) {
    Played *played = *state;
    end(played, true);
    g_autoptr(GDir) dir = g_dir_open(played->folder, 0, NULL);
    assert_null(g_dir_read_name(dir));
}

static void a_cut_or_an_altered_byte_loses_only_what_follows(void **state) {
    AUTO(Blob) whole = read_journal(*state);
    size_t size = whole->size;
    AUTO_FREE uint8_t *data = memory_copy(whole->data, size);
    uint32_t before = 0;
    for (size_t at = 0; at < size; at++) {
        uint32_t ticks = ticks_in(data, at);
        assert_in_range(ticks, before, before + JOURNAL_FLUSH_TICKS);
        data[at] ^= 1;
        assert_int_equal(ticks_in(data, size), ticks);
        data[at] ^= 1;
        before = ticks;
    }
    assert_int_equal(before + JOURNAL_FLUSH_TICKS, ticks_in(data, size));
}

static void a_run_of_the_greatest_length_is_recovered_whole(void **state) {
    Played *played = *state;
    end(played, true);
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, 7);
    AUTO_FREE Span *spans = g_new(Span, SIM_MAX_TICKS);
    for (size_t tick = 0; tick < SIM_MAX_TICKS; tick++) {
        spans[tick] = span_make(tick % 2 ? KEYS_LEFT : KEYS_RIGHT, 1);
    }
    played->journal = journal_begin(played->worker, played->folder, course, ORIGIN_PLAYED, "");
    journal_record_all(played->journal, (Inputs){spans, SIM_MAX_TICKS});
    end(played, false);
    g_autoptr(GPtrArray) found = journal_recover(played->folder);
    const Run *run = ((Recovery *)found->pdata[0])->run;
    assert_int_equal(run->content.claim.end, END_LIMIT);
    assert_true(run_verify(run, NULL));
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, play, clean_up)
    const struct CMUnitTest tests[] = {
        TEST(the_disk_is_never_a_second_behind),
        TEST(a_journal_is_recovered_only_once_its_game_has_let_go),
        TEST(a_run_that_is_safe_leaves_no_journal),
        TEST(a_run_of_the_greatest_length_is_recovered_whole),
        TEST(a_cut_or_an_altered_byte_loses_only_what_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
