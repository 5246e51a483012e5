#include "database/sqlite.h"

#include "database/engine.h"

#include <assert.h>

enum {
    BUSY_TIMEOUT_MS = 1000
};

typedef struct {
    Db db;
    sqlite3 *handle;
    GHashTable *statements; /* by the address of their SQL */
} Sqlite;

sqlite3 *db_sqlite_handle(Db *db) {
    assert(!db->is_shared);
    return ((Sqlite *)db)->handle;
}

/* Returns true if `result` is a success. */
static bool check_result(Db *db, int result) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) {
        return true;
    }
    if (!db->error) {
        db->lacks_room = result == SQLITE_FULL || result == SQLITE_IOERR;
        bool damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
        error_put(&db->error, damaged ? ERROR_DAMAGED : ERROR_IO, "%s",
                  sqlite3_errmsg(db_sqlite_handle(db)));
    }
    return false;
}

static int bind(sqlite3_stmt *statement, int index, const DbValue *value) {
    if (!value->data) {
        return sqlite3_bind_null(statement, index);
    }
    switch (value->type) {
    case DB_TEXT:
        return sqlite3_bind_text(statement, index, value->data, -1, SQLITE_STATIC);
    case DB_BLOB:
        return sqlite3_bind_blob(statement, index, value->data, (int)value->number, SQLITE_STATIC);
    default:
        return sqlite3_bind_int64(statement, index, value->number);
    }
}

static void start_query(DbQuery *query, const char *sql, const DbValue *args,
                        bool is_kept G_GNUC_UNUSED) {
    Db *db = query->db;
    Sqlite *sqlite = (Sqlite *)db;
    sqlite3_stmt *statement = g_hash_table_lookup(sqlite->statements, sql);
    if (!statement &&
        check_result(db, sqlite3_prepare_v3(sqlite->handle, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                            &statement, NULL))) {
        g_hash_table_insert(sqlite->statements, (char *)sql, statement);
    }
    for (int i = 0; args[i].type && !db->error; i++) {
        check_result(db, bind(statement, i + 1, &args[i]));
    }
    query->rows = statement;
}

static bool next_row(DbQuery *query) {
    int result = sqlite3_step(query->rows);
    check_result(query->db, result);
    return result == SQLITE_ROW;
}

static int64_t get_int(const DbQuery *query, int column) {
    return sqlite3_column_int64(query->rows, column);
}

static const void *get_bytes(const DbQuery *query, int column, bool is_text, size_t *size) {
    if (is_text) {
        return sqlite3_column_text(query->rows, column);
    }
    const void *data = sqlite3_column_blob(query->rows, column);
    *size = (size_t)sqlite3_column_bytes(query->rows, column);
    return data;
}

static void end_query(void *statement) {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement); /* they are borrowed, and outlast a reset */
}

static void script(Db *db, const char *sql) {
    check_result(db, sqlite3_exec(db_sqlite_handle(db), sql, NULL, NULL, NULL));
}

static void begin(Db *db, bool writes) {
    db_run(db, writes ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

static void end(Db *db) {
    db_run(db, "COMMIT", NULL);
    /* Some failures end the transaction themselves. */
    if (!sqlite3_get_autocommit(db_sqlite_handle(db))) {
        sqlite3_exec(db_sqlite_handle(db), "ROLLBACK", NULL, NULL, NULL);
    }
}

static int64_t count_changes(Db *db) {
    return sqlite3_total_changes64(db_sqlite_handle(db));
}

static int64_t count_bytes(Db *db) {
    return (db_run(db, "PRAGMA page_count", NULL) - db_run(db, "PRAGMA freelist_count", NULL)) *
           DB_PAGE_BYTES;
}

static void close_file(Db *db) {
    g_hash_table_unref(((Sqlite *)db)->statements);
    sqlite3_close(db_sqlite_handle(db));
}

static const DbEngine engine = {.start_query = start_query,
                                .next_row = next_row,
                                .get_int = get_int,
                                .get_bytes = get_bytes,
                                .end_query = end_query,
                                .script = script,
                                .begin = begin,
                                .end = end,
                                .count_changes = count_changes,
                                .count_bytes = count_bytes,
                                .close = close_file};

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

Db *db_open_sqlite(const char *path, int flags, Error **error) {
    /* An absolute path is never taken for a "file:" URI. */
    AUTO_FREE char *absolute = *path ? g_canonicalize_filename(path, NULL) : g_strdup("");
    Sqlite *sqlite = g_new(Sqlite, 1);
    *sqlite = (Sqlite){db_make(&engine, false),
                       .statements = g_hash_table_new_full(NULL, NULL, NULL, finalize)};
    AUTO(Db) db = &sqlite->db;
    if (check_result(
            db, sqlite3_open_v2(absolute, &sqlite->handle, flags | SQLITE_OPEN_NOMUTEX, NULL))) {
        sqlite3_busy_timeout(sqlite->handle, BUSY_TIMEOUT_MS);
    }
    if (!db_check(db, error)) {
        error_prefix(error, "%s: ", path);
        return NULL;
    }
    return TAKE(db);
}

Db *db_copy_sqlite(Db *db, Error **error) {
    AUTO(Db) copy = db_open_sqlite("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (!copy) {
        return NULL;
    }
    sqlite3_backup *backup =
        sqlite3_backup_init(db_sqlite_handle(copy), "main", db_sqlite_handle(db), "main");
    sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    check_result(copy, sqlite3_errcode(db_sqlite_handle(copy)));
    return db_check(copy, error) ? TAKE(copy) : NULL;
}
