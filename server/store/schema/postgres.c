#include "database/postgres.h"
#include "base/embedded.h"
#include "store/schema/schema.h"

enum {
    FIRST_VERSION = 2
};

extern const EmbeddedFile store_postgres_migrations[];

static int64_t current_version(void) {
    return FIRST_VERSION + schema_count_files(store_postgres_migrations) - 1;
}

void schema_check_postgres(Db *db) {
    int64_t oldest = db_run(db, "SELECT oldest FROM schema_version", NULL);
    if (oldest > current_version()) {
        error_put(&db->error, ERROR_IO,
                  "the database needs schema version %d, and this server knows only up to %d; "
                  "upgrade the server",
                  (int)oldest, (int)current_version());
    }
}

#define COUNT_TABLES "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"

/* 0 if there is nothing in it yet. */
static int64_t read_version(Db *db) {
    if (db_run(db, COUNT_TABLES " AND tablename IN ('schema_version', 'fingerprints')", NULL) < 2) {
        if (db_run(db, COUNT_TABLES, NULL) > 0) {
            error_put(&db->error, ERROR_IO, "it has another program's tables; make a new database");
        }
        return 0;
    }
    schema_check_postgres(db);
    return db_run(db, "SELECT version FROM schema_version", NULL);
}

void schema_migrate_postgres(Db *db) {
    int64_t version = MAX(read_version(db), FIRST_VERSION - 1);
    if (!db->error && version < current_version()) {
        g_message("bringing the shared database to schema version %d", (int)current_version());
    }
    for (; version < current_version(); version++) {
        db_script(db, (const char *)store_postgres_migrations[version + 1 - FIRST_VERSION].data);
    }
}

Db *schema_inspect_postgres(const char *url, int64_t *version, Error **error) {
    AUTO(Db) db = db_open_postgres(url, error);
    if (!db) {
        return NULL;
    }
    db_begin_read(db);
    *version = read_version(db);
    if (!db_finish(db, error)) {
        error_prefix(error, "cannot use the database: ");
        return NULL;
    }
    return TAKE(db);
}

Db *schema_read_postgres(const char *url, Error **error) {
    int64_t version = 0;
    AUTO(Db) db = schema_inspect_postgres(url, &version, error);
    if (db && version < current_version()) {
        return error_null(error, version ? ERROR_IO : ERROR_NOT_FOUND,
                          "the database is %s; start a server on it first",
                          version ? "of an older release" : "empty");
    }
    return TAKE(db);
}

Db *schema_open_postgres(const char *url, Error **error) {
    int64_t version = 0;
    AUTO(Db) db = schema_inspect_postgres(url, &version, error);
    if (!db || version >= current_version()) {
        return TAKE(db);
    }
    db_script(db, "SET lock_timeout = 0"); /* another server's migration may be long */
    db_begin_write(db);
    schema_migrate_postgres(db);
    if (!db_finish(db, error)) {
        error_prefix(error, "cannot set up the database: ");
        return NULL;
    }
    return schema_read_postgres(url, error); /* with none of the migration's settings */
}
