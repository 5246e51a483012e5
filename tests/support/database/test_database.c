#include "support/database/test_database.h"

#include "database/postgres.h"
#include "database/sqlite.h"
#include "store/store.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

#define URL_VARIABLE "GHOSTCLIMB_TEST_POSTGRES"

/* Far cheaper than a new database with its schema. After a test that broke the schema, it goes. */
static const char empty_tables[] =
    "DO $$ DECLARE name TEXT; BEGIN "
    "IF to_regclass('schema_version') IS NULL THEN "
    "  DROP OWNED BY CURRENT_USER; RETURN; "
    "END IF; "
    "FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' "
    "  AND tablename != 'schema_version' LOOP EXECUTE 'DELETE FROM ' || name; END LOOP; "
    "INSERT INTO changes (id, token, body) VALUES (1, 1, ''); "
    "END $$";

static void run_script(const char *url, const char *sql) {
    AUTO(Db) db = test_database_open(NULL, url);
    AUTO(Error) error = NULL;
    db_script(db, sql);
    db_check(db, &error);
    assert_no_error(error);
}

/* GLib's own calls localtime(), in which ThreadSanitizer sees two stores' threads race. */
static void print_log(const char *domain G_GNUC_UNUSED, GLogLevelFlags level, const char *message,
                      void *data G_GNUC_UNUSED) {
    if (level < G_LOG_LEVEL_INFO) {
        fprintf(stderr, "%s\n", message);
    }
}

char *test_database_reset(void) {
    const char *url = g_getenv(URL_VARIABLE);
    if (url) {
        g_log_set_default_handler(print_log, NULL);
        run_script(url, empty_tables);
    }
    return g_strdup(url);
}

Db *test_database_open(const char *folder, const char *url) {
    AUTO(Error) error = NULL;
    AUTO_FREE char *path = url ? NULL : g_build_filename(folder, STORE_FILE_NAME, NULL);
    Db *db =
        url ? db_open_postgres(url, &error) : db_open_sqlite(path, SQLITE_OPEN_READWRITE, &error);
    assert_no_error(error);
    db_script(db, url ? "SET lock_timeout = '60s'; SET idle_in_transaction_session_timeout = 0"
                      : "PRAGMA busy_timeout = 60000");
    return db;
}

void test_database_set_away(const char *url, bool is_away) {
    AUTO_FREE char *other_database = g_strconcat(url, "?dbname=postgres", NULL);
    const char *name = strrchr(url, '/') + 1;
    AUTO_FREE char *alter =
        g_strdup_printf("ALTER DATABASE %s ALLOW_CONNECTIONS %s", name, is_away ? "false" : "true");
    run_script(other_database, alter);
    if (is_away) { /* all are told first, as each wait takes at least 100 ms */
        AUTO_FREE char *end = g_strdup_printf(
            "SELECT pg_terminate_backend(pid, wait_ms) FROM pg_stat_activity, "
            "(VALUES (0), (60000)) AS waits (wait_ms) WHERE datname = '%s' ORDER BY wait_ms",
            name);
        run_script(other_database, end);
    }
}
