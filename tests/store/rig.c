#include "rig.h"

#include "files/course_open.h"
#include "replay/recorder.h"
#include "support/scratch.h"

#include <string.h>

int rig_setup(void **state) {
    Rig *rig = g_new0(Rig, 1);
    rig->folder = scratch_new();
    rig->url = test_database_reset();
    rig_open(rig, NULL);
    *state = rig;
    return 0;
}

int rig_teardown(void **state) {
    Rig *rig = *state;
    rig_close(rig);
    g_free(rig->url);
    scratch_free(rig->folder);
    g_free(rig);
    return 0;
}

void rig_close(Rig *rig) {
    RELEASE(rig->reader, store_reader_free);
    RELEASE(rig->store, store_close);
}

void rig_open(Rig *rig, const StoreOptions *options) {
    rig_close(rig);
    AUTO(Error) error = NULL;
    StoreOptions given = options ? *options : (StoreOptions){0};
    given.url = rig->url;
    rig->store = store_open(rig->folder, &given, &error);
    assert_no_error(error);
    rig->reader = store_reader_new(rig->store, &error);
    assert_no_error(error);
}

StoreSubmission rig_run(const char *player, const char *course, int32_t height_px, uint32_t ticks) {
    AUTO(Course) opened = course_open(course, NULL, NULL, NULL);
    AUTO(Recorder) recorder = recorder_new(opened, ORIGIN_PLAYED);
    recorder_hold(recorder, KEYS_NONE, ticks, NULL);
    AUTO(Run) idle = recorder_run(recorder, NULL);
    RunContent content = idle->content;
    content.claim.height_px = height_px;
    content.claim.height_tick = ticks;

    StoreSubmission submission = {.run = run_new_from_content(opened, &content, NULL),
                                  .may_start_board = true};
    memset(&submission.key, player[0], sizeof submission.key);
    g_strlcpy(submission.name, player, NAME_SIZE);
    g_strlcpy(submission.results[STORE_OPEN].board, opened->id, COURSE_NAME_SIZE);
    return submission;
}

static void count(void *calls) {
    ++*(int *)calls;
}

StoreSubmission rig_post(Rig *rig, RigPost *post, StoreSubmission submission) {
    int calls = 0;
    assert_true(post(rig->store, &submission, count, &calls));
    store_drain(rig->store);
    assert_int_equal(calls, 1);
    RELEASE(submission.run, run_unref);
    return submission;
}

StoreSubmission rig_submit(Rig *rig, const char *player, int32_t height_px) {
    return rig_post(rig, store_submit, rig_run(player, BOARD, height_px, SIM_TICKS_PER_SECOND));
}

StoreLogin rig_login(Rig *rig, const char *player, const char *wish) {
    StoreLogin login = {.may_join = true};
    memset(&login.key, player[0], sizeof login.key);
    g_strlcpy(login.wish, wish, NAME_SIZE);
    int calls = 0;
    assert_true(store_login(rig->store, &login, count, &calls));
    store_drain(rig->store);
    return login;
}

bool rig_act(Rig *rig, StoreAct act) {
    AUTO(Error) error = NULL;
    store_moderate(rig->store, &act, &error);
    assert_no_error(error);
    return act.changed;
}

bool rig_act_on_run(Rig *rig, StoreActKind kind, const StoreSubmission *submission) {
    StoreAct act = {.kind = kind};
    act.run = submission->id;
    return rig_act(rig, act);
}

void assert_rows(GArray *rows, const char *expected) {
    assert_non_null(rows);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        const StoreRow *row = &g_array_index(rows, StoreRow, i);
        g_string_append_printf(text, "%s%u %s %d", i ? ", " : "", row->rank, row->player,
                               row->result.height_px);
    }
    g_array_unref(rows);
    assert_string_equal(text->str, expected);
}

void assert_board(Rig *rig, const char *board, const char *expected) {
    AUTO(Error) error = NULL;
    StorePage page;
    store_page(rig->reader, &(StorePageQuery){.board = board, .limit = UINT32_MAX}, &page, &error);
    assert_no_error(error);
    StoreBoard found;
    assert_true(store_find_board(rig->reader, board, 0, &found, NULL));
    assert_int_equal(page.total, page.rows->len);
    assert_int_equal(found.total, page.rows->len);
    assert_rows(page.rows, expected);
}

char *rig_path(const Rig *rig, const char *suffix) {
    return g_strconcat(rig->folder, "/" STORE_FILE_NAME, suffix, NULL);
}

void rig_sql(const Rig *rig, const char *sql) {
    AUTO(Db) other = test_database_open(rig->folder, rig->url);
    AUTO(Error) error = NULL;
    db_script(other, sql);
    db_check(other, &error);
    assert_no_error(error);
}

void rig_assert_sql(const Rig *rig, const char *sql) {
    AUTO(Db) other = test_database_open(rig->folder, rig->url);
    assert_true(db_run(other, sql, NULL));
}
