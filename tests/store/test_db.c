/* What the store may expect of either database. */

#include "rig.h"

#define INSERT "INSERT INTO announced VALUES (?, ?)"
#define SELECT "SELECT posted_at FROM announced WHERE path = ?"

static Db *open_db(void **state) {
    const Rig *rig = *state;
    return test_database_open(rig->folder, rig->url);
}

static void values_come_back_as_they_went(void **state) {
    AUTO(Db) db = open_db(state);
    AUTO_CLEAR(DbQuery) query =
        db_query(db, "SELECT ?, ?, ?, ?, ?, -2, ?1 < 0",
                 DB_ARGS(db_int(INT64_MIN), db_bool(true), db_text("it's Маша?"),
                         db_blob("a\0b", 3), db_text(NULL)));
    assert_true(query_next(&query));
    assert_true(query_int(&query, 0) == INT64_MIN);
    assert_int_equal(query_int(&query, 1), 1);
    assert_string_equal(query_text(&query, 2), "it's Маша?");
    AUTO(Blob) bytes = query_bytes(&query, 3);
    assert_int_equal(bytes->size, 3);
    assert_memory_equal(bytes->data, "a\0b", 3);
    assert_null(query_bytes(&query, 4));
    assert_true(query_int(&query, 5) == -2);
    assert_int_equal(query_int(&query, 6), 1);
    assert_false(query_next(&query));
}

static void text_that_is_not_utf8_finds_nothing(void **state) {
    AUTO(Db) db = open_db(state);
    assert_int_equal(db_run(db, SELECT, DB_ARGS(db_text("\xff\xc0"))), 0);
    assert_true(db_check(db, NULL));
}

static void one_failure_undoes_the_whole_transaction(void **state) {
    AUTO(Db) db = open_db(state);
    db_begin_write(db);
    db_run(db, INSERT, DB_ARGS(db_text("a"), db_int(1)));
    db_run(db, INSERT, DB_ARGS(db_text("a"), db_int(2)));
    db_run(db, INSERT, DB_ARGS(db_text("b"), db_int(3)));
    assert_int_equal(db_run(db, SELECT, DB_ARGS(db_text("a"))), 0);
    assert_false(db_finish(db, NULL));

    db_begin_write(db);
    db_run(db, INSERT, DB_ARGS(db_text("b"), db_int(4)));
    assert_true(db_finish(db, NULL));
    assert_int_equal(db_run(db, SELECT, DB_ARGS(db_text("a"))), 0);
    assert_int_equal(db_run(db, SELECT, DB_ARGS(db_text("b"))), 4);
}

static void an_answer_that_was_read_ahead_serves_only_once(void **state) {
    AUTO(Db) db = open_db(state);
    db_begin_write(db);
    while (db_read_ahead(db)) {
        db_run(db, SELECT, DB_ARGS(db_text("a")));
    }
    assert_int_equal(db_run(db, SELECT, DB_ARGS(db_text("a"))), 0);
    db_run(db, INSERT, DB_ARGS(db_text("a"), db_int(1)));
    assert_int_equal(db_run(db, SELECT, DB_ARGS(db_text("a"))), 1);
    assert_true(db_finish(db, NULL));
}

static void new_ids_follow_the_greatest_in_use(void **state) {
    AUTO(Db) db = open_db(state);
    const char *greatest = "SELECT max(posted_at) FROM announced";
    for (int64_t used = 10; used <= 20; used += 10) {
        db_begin_write(db);
        db_run(db, "DELETE FROM announced", NULL);
        db_run(db, INSERT, DB_ARGS(db_text("a"), db_int(used)));
        assert_int_equal(db_new_id(db, greatest), used + 1);
        assert_int_equal(db_new_id(db, greatest), used + 2);
        assert_true(db_finish(db, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(values_come_back_as_they_went),
        rig_test(text_that_is_not_utf8_finds_nothing),
        rig_test(one_failure_undoes_the_whole_transaction),
        rig_test(an_answer_that_was_read_ahead_serves_only_once),
        rig_test(new_ids_follow_the_greatest_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
