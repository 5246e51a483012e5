/* An SQLite connection with cached statements and a sticky error. Private to the store.
 *
 * After a failure, queries give no rows and change nothing, so an operation runs all its statements
 * and calls db_check() once. One thread at a time. */
#pragma once

#include "base/blob.h"
#include "base/error.h"

#include <glib.h>
#include <sqlite3.h>
#include <stdint.h>

enum {
    DB_PAGE_BYTES = 4096
};

typedef struct {
    sqlite3 *handle;
    GHashTable *statements; /* by the address of their SQL */
    Error *error;
    bool lacks_room; /* the last failure may be that of a full disk, a quota or a size limit */
} Db;

/* `flags` are SQLite's. */
Db *db_open(const char *path, int flags, Error **error);
/* A writable copy in a temporary file, which goes when it is closed. */
Db *db_copy(Db *db, Error **error);
void db_close(Db *db);
DEFINE_AUTO(Db, db_close)

/* Hands over and clears the first failure since the last check. */
bool db_check(Db *db, Error **error);

typedef struct {
    int type; /* SQLITE_INTEGER and so on; 0 ends a list */
    int64_t number;
    const void *data; /* borrowed until the query ends; NULL binds NULL */
} DbValue;

#define DB_ARGS(...) ((const DbValue[]){__VA_ARGS__, {0}})

static inline DbValue db_int(int64_t number) {
    return (DbValue){SQLITE_INTEGER, number, NULL};
}

static inline DbValue db_text(const char *text) {
    return (DbValue){SQLITE_TEXT, -1, text};
}

static inline DbValue db_blob(const void *data, size_t size) {
    return (DbValue){SQLITE_BLOB, (int64_t)size, data};
}

/* For a PlayerKey or a RunId, by its address. */
#define db_id(id) db_blob((id)->bytes, sizeof((id)->bytes))

DbValue db_bytes(Blob *bytes);

/* Declare one with AUTO_CLEAR(), so that it ends with its scope: while a query is open, the log
 * grows. */
typedef struct {
    Db *db;
    sqlite3_stmt *statement;
} DbQuery;

/* `sql` is a string constant. `args` may be NULL. */
DbQuery db_query(Db *db, const char *sql, const DbValue *args);
bool query_next(DbQuery *query);
void query_end(DbQuery *query);
DEFINE_AUTO_CLEAR(DbQuery, query_end)

int64_t query_int(const DbQuery *query, int column);
/* Held to the range from 0 to `count` - 1, since it may be used as an index. */
int query_enum(const DbQuery *query, int column, int count);
/* Never NULL. Valid until the next row. */
const char *query_text(const DbQuery *query, int column);
const void *query_blob(const DbQuery *query, int column, size_t *size);
/* A copy, or NULL if the column is. */
Blob *query_bytes(const DbQuery *query, int column);
/* Copies a blob of a known size. */
void query_copy(const DbQuery *query, int column, void *data, size_t size);

/* Runs a statement. Returns the first column of its first row, or 0 if there is none. */
int64_t db_run(Db *db, const char *sql, const DbValue *args);
/* Returns the new row's id. */
int64_t db_insert(Db *db, const char *sql, const DbValue *args);
/* Runs any number of statements, which need not be constant. */
void db_script(Db *db, const char *sql);

/* Commits the open transaction, or after a failure rolls it back. Then as db_check(). */
bool db_finish(Db *db, Error **error);
