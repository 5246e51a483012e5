/* The database of a test that runs on either kind. It is PostgreSQL when the program is run by
 * tests/e2e/with_postgres.py, and otherwise a `url` is NULL, and SQLite's is in the `folder`. */
#pragma once

#include "database/db.h"

/* Empties the one PostgreSQL database, and returns its URL for g_free(). */
char *test_database_reset(void);

/* As another program would open it. */
Db *test_database_open(const char *folder, const char *url);

/* Ends all connections to a PostgreSQL database and refuses new ones, or takes them again. */
void test_database_set_away(const char *url, bool is_away);
