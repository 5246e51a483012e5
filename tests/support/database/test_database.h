/* The database of a test that runs on either kind. It is PostgreSQL when the program is run by
 * tests/e2e/with_postgres.py, and otherwise a `url` is NULL, and SQLite's is in the `folder`. */
#pragma once

#include "database/db.h"

/* The URL of a new, empty database. */
char *test_database_new(void);
void test_database_free(char *url);

/* As another program would open it. */
Db *test_database_open(const char *folder, const char *url);

/* Ends all connections to a PostgreSQL database and refuses new ones, or takes them again. */
void test_database_set_away(const char *url, bool is_away);
