#include "rig.h"
#include "store/db.h"

static void a_query_lets_go_of_its_arguments_when_it_ends(void **state) {
    Rig *rig = *state;
    AUTO_FREE char *path = g_build_filename(rig->folder, STORE_FILE_NAME, NULL);
    AUTO(Db) db = db_open(path, SQLITE_OPEN_READONLY, NULL);
    const char *sql = "SELECT ? IS NULL";
    assert_int_equal(db_run(db, sql, DB_ARGS(db_text("borrowed"))), 0);
    assert_int_equal(db_run(db, sql, NULL), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {rig_test(a_query_lets_go_of_its_arguments_when_it_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
