#include "store/db.h"

#include "base/macros.h"

#include <sodium.h>
#include <string.h>

enum {
    BUSY_TIMEOUT_MS = 1000
};

/* Returns true if `result` is a success. */
static bool check_result(Db *db, int result) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) {
        return true;
    }
    if (!db->error) {
        db->lacks_room = result == SQLITE_FULL || result == SQLITE_IOERR;
        bool damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
        error_put(&db->error, damaged ? ERROR_DAMAGED : ERROR_IO, "%s", sqlite3_errmsg(db->handle));
    }
    return false;
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

Db *db_open(const char *path, int flags, Error **error) {
    /* Writers and readers both hash runs, and both start here. */
    if (sodium_init() < 0) {
        return error_null(error, ERROR_IO, "cannot start libsodium");
    }
    /* An absolute path is never taken for a "file:" URI. */
    AUTO_FREE char *absolute = *path ? g_canonicalize_filename(path, NULL) : g_strdup("");
    AUTO(Db) db = g_new0(Db, 1);
    db->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    if (check_result(db,
                     sqlite3_open_v2(absolute, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL))) {
        sqlite3_busy_timeout(db->handle, BUSY_TIMEOUT_MS);
    }
    if (!db_check(db, error)) {
        error_prefix(error, "%s: ", path);
        return NULL;
    }
    return TAKE(db);
}

Db *db_copy(Db *db, Error **error) {
    AUTO(Db) copy = db_open("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (!copy) {
        return NULL;
    }
    sqlite3_backup *backup = sqlite3_backup_init(copy->handle, "main", db->handle, "main");
    sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    check_result(copy, sqlite3_errcode(copy->handle));
    return db_check(copy, error) ? TAKE(copy) : NULL;
}

void db_close(Db *db) {
    if (db) {
        g_hash_table_unref(db->statements);
        sqlite3_close(db->handle);
        error_clear(&db->error);
        g_free(db);
    }
}

bool db_check(Db *db, Error **error) {
    if (db->error) {
        error_pass(error, TAKE(db->error));
        return false;
    }
    return true;
}

DbValue db_bytes(Blob *bytes) {
    return bytes ? db_blob(bytes->data, bytes->size) : db_blob(NULL, 0);
}

static int bind(sqlite3_stmt *statement, int index, const DbValue *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->number);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->data, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob(statement, index, value->data, (int)value->number, SQLITE_STATIC);
    }
}

DbQuery db_query(Db *db, const char *sql, const DbValue *args) {
    DbQuery query = {db, g_hash_table_lookup(db->statements, sql)};
    if (!query.statement && !db->error &&
        check_result(db, sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT,
                                            &query.statement, NULL))) {
        g_hash_table_insert(db->statements, (char *)sql, query.statement);
    }
    for (int i = 0; args && args[i].type && !db->error; i++) {
        check_result(db, bind(query.statement, i + 1, &args[i]));
    }
    return query;
}

bool query_next(DbQuery *query) {
    if (query->db->error) {
        return false;
    }
    int result = sqlite3_step(query->statement);
    check_result(query->db, result);
    return result == SQLITE_ROW;
}

void query_end(DbQuery *query) {
    sqlite3_stmt *statement = TAKE(query->statement);
    if (statement) {
        sqlite3_reset(statement);
        sqlite3_clear_bindings(statement); /* they are borrowed, and outlast a reset */
    }
}

int64_t query_int(const DbQuery *query, int column) {
    return sqlite3_column_int64(query->statement, column);
}

int query_enum(const DbQuery *query, int column, int count) {
    int64_t value = query_int(query, column);
    return (int)CLAMP(value, 0, count - 1);
}

const char *query_text(const DbQuery *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query->statement, column);
    return text ? text : "";
}

const void *query_blob(const DbQuery *query, int column, size_t *size) {
    const void *data = sqlite3_column_blob(query->statement, column);
    *size = (size_t)sqlite3_column_bytes(query->statement, column);
    return data;
}

Blob *query_bytes(const DbQuery *query, int column) {
    size_t size;
    const void *data = query_blob(query, column, &size);
    return data ? blob_copy(data, size) : NULL;
}

void query_copy(const DbQuery *query, int column, void *data, size_t size) {
    size_t found;
    const void *blob = query_blob(query, column, &found);
    if (found == size) {
        memcpy(data, blob, size);
    } else {
        memset(data, 0, size);
    }
}

int64_t db_run(Db *db, const char *sql, const DbValue *args) {
    AUTO_CLEAR(DbQuery) query = db_query(db, sql, args);
    return query_next(&query) ? query_int(&query, 0) : 0;
}

int64_t db_insert(Db *db, const char *sql, const DbValue *args) {
    db_run(db, sql, args);
    return sqlite3_last_insert_rowid(db->handle);
}

void db_script(Db *db, const char *sql) {
    if (!db->error) {
        check_result(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
    }
}

bool db_finish(Db *db, Error **error) {
    db_run(db, "COMMIT", NULL);
    /* Some failures end the transaction themselves. */
    if (!sqlite3_get_autocommit(db->handle)) {
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    }
    return db_check(db, error);
}
