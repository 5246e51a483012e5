/* Two stores on one PostgreSQL database. */

#include "rig.h"
#include "support/scratch.h"

#include <string.h>

typedef struct {
    Rig *here;
    Rig there;
} Pair;

static int pair_setup(void **state) {
    Pair *pair = *state = g_new0(Pair, 1);
    rig_setup((void **)&pair->here);
    pair->there = (Rig){scratch_new(), .url = pair->here->url};
    rig_open(&pair->there, &(StoreOptions){.dead_after_ms = 2500});
    return 0;
}

static int pair_teardown(void **state) {
    Pair *pair = *state;
    rig_close(&pair->there);
    scratch_free(pair->there.folder);
    rig_teardown((void **)&pair->here);
    g_free(pair);
    return 0;
}

#define WAIT_UNTIL(condition)                                                                      \
    for (int tries = 0; !(condition); tries++) {                                                   \
        assert_true(tries < 6000);                                                                 \
        g_usleep(10000);                                                                           \
    }

static void each_store_answers_with_the_others_runs_and_acts(void **state) {
    Pair *pair = *state;
    StoreSubmission best = rig_submit(pair->here, "Ann", 300);
    assert_int_equal(rig_submit(&pair->there, "Bob", 200).results[STORE_OPEN].rank, 2);
    assert_int_equal(rig_submit(&pair->there, "Ann", 300).status, STORE_DUPLICATE);
    assert_int_equal(rig_submit(pair->here, "Cy", 100).results[STORE_OPEN].rank, 3);
    rig_submit(pair->here, "Cy", 400);
    assert_board(&pair->there, BOARD, "1 Cy 400, 2 Ann 300, 3 Bob 200");
    rig_act_on_run(&pair->there, ACT_REMOVE, &best);
    rig_act(&pair->there, (StoreAct){.kind = ACT_BAN, .name = "Cy"});
    assert_board(pair->here, BOARD, "1 Bob 200");
    assert_int_equal(rig_submit(pair->here, "Cy", 500).status, STORE_BANNED);
}

static void a_duplicate_waits_for_a_commit_too(void **state) {
    Pair *pair = *state;
    rig_submit(pair->here, "Ann", 300);
    uint64_t commits = store_health(pair->there.store).commits;
    assert_int_equal(rig_submit(&pair->there, "Ann", 300).status, STORE_DUPLICATE);
    assert_int_equal(store_health(pair->there.store).commits, commits + 1);
}

static void note_news(const StoreNews *news, void *text) {
    if (news->kind == STORE_NEWS_PLAYER) {
        g_string_append_printf(text, "%s: %s", news->player.name, news->player.ban_reason);
    } else if (news->kind == STORE_NEWS_MISSED) {
        g_string_append(text, "missed");
    }
}

static void await_news(Rig *rig, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    store_watch(rig->store, note_news, text);
    WAIT_UNTIL((store_dispatch(rig->store), text->len > 0))
    store_unwatch(rig->store, text);
    assert_string_equal(text->str, expected);
}

static void an_idle_store_hears_of_a_ban(void **state) {
    Pair *pair = *state;
    rig_login(pair->here, "Ann", "Ann");
    rig_act(pair->here, (StoreAct){.kind = ACT_BAN, .name = "Ann", .reason = "rude"});
    await_news(&pair->there, "Ann: rude");
}

/* As after a failover to a standby that lagged: the log goes back, and grows again differently. */
static void a_store_forgets_what_the_database_has_lost(void **state) {
    Pair *pair = *state;
    rig_submit(pair->here, "Ann", 100);
    rig_submit(pair->here, "Bob", 200);
    assert_board(&pair->there, BOARD, "1 Bob 200, 2 Ann 100");
    rig_sql(pair->here, "DELETE FROM entries WHERE run = 2; DELETE FROM runs WHERE id = 2;"
                        "UPDATE boards SET total = 1;"
                        "UPDATE changes SET token = 0 WHERE id = (SELECT max(id) FROM changes)");
    assert_board(&pair->there, BOARD, "1 Ann 100");
    await_news(&pair->there, "missed");
    rig_submit(pair->here, "Cy", 50);
    assert_board(&pair->there, BOARD, "1 Ann 100, 2 Cy 50");
}

static void the_log_keeps_only_its_last_old_row(void **state) {
    Pair *pair = *state;
    rig_submit(pair->here, "Ann", 100);
    rig_submit(pair->here, "Bob", 200);
    assert_board(&pair->there, BOARD, "1 Bob 200, 2 Ann 100");
    AUTO(Db) db = test_database_open(NULL, pair->here->url);
    db_script(db, "UPDATE changes SET made_at = now() - interval '1 hour'");
    WAIT_UNTIL(db_run(db, "SELECT count(*) FROM changes", NULL) == 1)
    rig_act(pair->here, (StoreAct){.kind = ACT_BAN, .name = "Ann", .reason = "rude"});
    await_news(&pair->there, "Ann: rude");
}

static void save_draft(Rig *rig, const char *player, int32_t height_px) {
    StoreSubmission draft = rig_run(player, BOARD, height_px, 60);
    draft.draft = 1;
    g_strlcpy(draft.results[STORE_DAILY].board, DAILY, COURSE_NAME_SIZE);
    assert_int_equal(rig_post(rig, store_save_draft, draft).status, STORE_STORED);
}

static void only_a_dead_servers_drafts_are_taken(void **state) {
    Pair *pair = *state;
    save_draft(pair->here, "Ann", 100);
    save_draft(&pair->there, "Bob", 200);
    AUTO(Db) db = test_database_open(NULL, pair->here->url);
    db_script(db, "INSERT INTO servers (id, seen_at) VALUES (2, now());"
                  "UPDATE drafts SET server = 2 WHERE player = 1");
    rig_open(pair->here, NULL);
    assert_board(pair->here, DAILY, "");
    WAIT_UNTIL(db_run(db, "SELECT count(*) FROM drafts", NULL) == 1)
    assert_board(pair->here, DAILY, "1 Ann 100");
}

static void nothing_is_stored_while_the_database_is_away(void **state) {
    Pair *pair = *state;
    rig_submit(pair->here, "Ann", 100);
    test_database_set_away(pair->here->url, true);
    assert_int_equal(rig_submit(pair->here, "Bob", 200).status, STORE_RETRY);
    assert_null(store_boards(pair->there.reader, 0, 1, NULL));
    WAIT_UNTIL(!store_health(pair->there.store).is_reachable)
    test_database_set_away(pair->here->url, false);
    WAIT_UNTIL(store_health(pair->here->store).writable && store_health(pair->there.store).writable)
    assert_int_equal(rig_submit(pair->here, "Bob", 200).status, STORE_STORED);
    assert_board(&pair->there, BOARD, "1 Bob 200, 2 Ann 100");
}

static void a_transaction_that_lost_its_connection_goes_no_further(void **state) {
    Pair *pair = *state;
    AUTO(Db) db = test_database_open(NULL, pair->here->url);
    db_begin_write(db);
    db_run(db, "SELECT pg_terminate_backend(pg_backend_pid())", NULL);
    assert_false(db_check(db, NULL));
    db_run(db, "INSERT INTO announced VALUES ('a', 1)", NULL);
    assert_false(db_finish(db, NULL));

    db_begin_write(db);
    db_run(db, "INSERT INTO announced VALUES ('a', 1), ('a', 2)", NULL);
    assert_false(db_check(db, NULL));
    assert_false(db_finish(db, NULL));
    assert_int_equal(db_run(db, "SELECT count(*) + 1 FROM announced", NULL), 1);
}

static void a_reading_transaction_asks_once_for_what_it_read_ahead(void **state) {
    Pair *pair = *state;
    AUTO(Db) db = test_database_open(NULL, pair->here->url);
    const char *sql = "SELECT (random() * 1e15)::BIGINT";
    db_begin_read(db);
    while (db_read_ahead(db)) {
        db_run(db, sql, NULL);
    }
    int64_t first = db_run(db, sql, NULL);
    assert_int_equal(db_run(db, sql, NULL), first);
    assert_true(db_finish(db, NULL));
    assert_int_not_equal(db_run(db, sql, NULL), first);
}

/* The trigger runs inside COMMIT, after every other statement has succeeded. */
static void a_run_is_not_called_stored_if_its_commit_is_cut_off(void **state) {
    Pair *pair = *state;
    rig_submit(pair->here, "Ann", 100);
    rig_sql(pair->here, "CREATE FUNCTION cut() RETURNS TRIGGER LANGUAGE plpgsql AS $$ BEGIN "
                        "PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END $$;"
                        "CREATE CONSTRAINT TRIGGER cut AFTER INSERT ON runs INITIALLY DEFERRED "
                        "FOR EACH ROW EXECUTE FUNCTION cut()");
    StoreStatus status = rig_submit(pair->here, "Bob", 200).status;
    rig_sql(pair->here, "DROP FUNCTION cut CASCADE");
    assert_int_equal(status, STORE_RETRY);
    assert_board(pair->here, BOARD, "1 Ann 100");
    assert_int_equal(rig_submit(pair->here, "Bob", 200).status, STORE_STORED);
    assert_board(&pair->there, BOARD, "1 Bob 200, 2 Ann 100");
}

static void a_server_stops_writing_only_if_a_newer_schema_says_so(void **state) {
    Pair *pair = *state;
    rig_sql(pair->here, "UPDATE schema_version SET version = 99");
    rig_open(pair->here, NULL);
    assert_int_equal(rig_submit(pair->here, "Ann", 100).status, STORE_STORED);
    rig_sql(pair->here, "UPDATE schema_version SET oldest = 99");
    assert_int_equal(rig_submit(pair->here, "Bob", 200).status, STORE_RETRY);
    rig_close(pair->here);
    Error *error = NULL;
    assert_null(store_open(pair->here->folder, &(StoreOptions){.url = pair->here->url}, &error));
    assert_error(&error, ERROR_IO, "upgrade the server");

    rig_sql(pair->here, "DROP TABLE schema_version");
    assert_null(store_open(pair->here->folder, &(StoreOptions){.url = pair->here->url}, &error));
    assert_error(&error, ERROR_IO, "another program's tables");
}

static void a_server_that_freezes_in_the_middle_of_a_pipeline_loses_the_lock(void **state) {
    Pair *pair = *state;
    static const uint8_t filler[256 << 10]; /* more than libpq holds back */
    AUTO(Db) frozen = test_database_open(NULL, pair->here->url);
    db_begin_write(frozen);
    db_run(frozen, "SELECT 1", NULL);
    db_run(frozen, "INSERT INTO probe VALUES (?)", DB_ARGS(db_blob(filler, sizeof filler)));
    for (int tries = 0; rig_submit(&pair->there, "Ann", 300).status != STORE_STORED; tries++) {
        assert_true(tries < 6);
    }
    assert_false(db_finish(frozen, NULL));
}

#define pair_test(test) cmocka_unit_test_setup_teardown(test, pair_setup, pair_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        pair_test(each_store_answers_with_the_others_runs_and_acts),
        pair_test(a_duplicate_waits_for_a_commit_too),
        pair_test(an_idle_store_hears_of_a_ban),
        pair_test(a_store_forgets_what_the_database_has_lost),
        pair_test(the_log_keeps_only_its_last_old_row),
        pair_test(only_a_dead_servers_drafts_are_taken),
        pair_test(nothing_is_stored_while_the_database_is_away),
        pair_test(a_transaction_that_lost_its_connection_goes_no_further),
        pair_test(a_server_that_freezes_in_the_middle_of_a_pipeline_loses_the_lock),
        pair_test(a_reading_transaction_asks_once_for_what_it_read_ahead),
        pair_test(a_run_is_not_called_stored_if_its_commit_is_cut_off),
        pair_test(a_server_stops_writing_only_if_a_newer_schema_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
