/* A Db that is a file. */
#pragma once

#include "database/db.h"

#include <sqlite3.h>

enum {
    DB_PAGE_BYTES = 4096
};

/* `flags` are SQLite's. */
Db *db_open_sqlite(const char *path, int flags, Error **error);
/* A writable copy in a temporary file, which goes when it is closed. */
Db *db_copy_sqlite(Db *db, Error **error);

sqlite3 *db_sqlite_handle(Db *db);
