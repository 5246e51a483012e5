/* Opens the database, if it is ours and sound. Private to the store.
 *
 * A schema's version is the number of the last file that has been applied, of migrations/ for
 * SQLite and of migrations/postgres/ for PostgreSQL. A released file never changes, and
 * the data in tests/store/v* must always open. */
#pragma once

#include "base/embedded.h"
#include "database/db.h"

static inline int schema_count_files(const EmbeddedFile *migrations) {
    int count = 0;
    while (migrations[count].name) {
        count++;
    }
    return count;
}

/* Creates or upgrades the database. One that is refused stays as it was. */
Db *schema_open_sqlite(const char *folder, Error **error);
/* Of an older database, it gives an upgraded temporary copy. */
Db *schema_read_sqlite(const char *folder, Error **error);
/* The same, with all that a server needs, which takes a simulation of each older run. */
Db *schema_read_whole_sqlite(const char *folder, Error **error);

/* Of several servers that start together, one creates or upgrades it, and the others wait. */
Db *schema_open_postgres(const char *url, Error **error);
Db *schema_read_postgres(const char *url, Error **error);
/* Takes it as it is: older too, or empty, which is version 0. */
Db *schema_inspect_postgres(const char *url, int64_t *version, Error **error);
/* Creates or upgrades it, in the caller's writing transaction. */
void schema_migrate_postgres(Db *db);
/* Fails the Db if a newer server has upgraded the database beyond this one's use. */
void schema_check_postgres(Db *db);
