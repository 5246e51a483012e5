#include "support/database/test_database.h"

#include "database/postgres.h"
#include "database/sqlite.h"
#include "store/store.h"
#include "support/check.h"

#include <string.h>

#define CLUSTER_VARIABLE "GHOSTCLIMB_TEST_POSTGRES"

static const char *name_of(const char *url) {
    return strrchr(url, '/') + 1;
}

static void tell_cluster(const char *before, const char *url, const char *after) {
    AUTO(Db) db = test_database_open(NULL, g_getenv(CLUSTER_VARIABLE));
    AUTO_FREE char *sql = g_strconcat(before, name_of(url), after, NULL);
    AUTO(Error) error = NULL;
    db_script(db, sql);
    db_check(db, &error);
    assert_no_error(error);
}

char *test_database_new(void) {
    const char *cluster = g_getenv(CLUSTER_VARIABLE);
    if (!cluster) {
        return NULL;
    }
    char *url = g_strdup_printf("%s_%08x%08x", cluster, g_random_int(), g_random_int());
    tell_cluster("CREATE DATABASE ", url, " STRATEGY file_copy");
    return url;
}

void test_database_free(char *url) {
    if (url) {
        tell_cluster("DROP DATABASE ", url, " WITH (FORCE)");
    }
    g_free(url);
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
    tell_cluster("ALTER DATABASE ", url,
                 is_away ? " ALLOW_CONNECTIONS false" : " ALLOW_CONNECTIONS true");
    if (is_away) {
        tell_cluster("SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                     "WHERE datname = '",
                     url, "'");
    }
}
