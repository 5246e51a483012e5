/* A connection to SQLite or PostgreSQL, with cached statements and a sticky error.
 *
 * After a failure, queries give no rows and change nothing, so an operation runs all its statements
 * and calls db_check() once. One thread at a time.
 *
 * One SQL text serves both databases. Its parameters are `?` or `?N`. CROSS JOIN ... ON fixes the
 * order of a join, and only SQLite heeds INDEXED BY. */
#pragma once

#include "base/blob.h"
#include "base/error.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

enum {
    DB_ROWS_AT_ONCE = 65536 /* a good LIMIT for each step through a whole table */
};

typedef struct DbEngine DbEngine;

typedef struct {
    const DbEngine *engine;
    bool is_shared; /* it is PostgreSQL, which other servers may use too */
    Error *error;
    bool has_failed;      /* db_check() has found an error since its owner last cleared this */
    bool lacks_room;      /* the last failure may be that of a full disk, a quota or a size limit */
    GHashTable *last_ids; /* see db_new_id() */
    /* NULL, or another connection's finding. While that is false, this one fails without waiting.
     */
    const atomic_bool *is_reachable;
} Db;

void db_close(Db *db);
DEFINE_AUTO(Db, db_close)

/* Hands over and clears the first failure since the last check. */
bool db_check(Db *db, Error **error);

typedef enum {
    DB_NO_MORE, /* ends a list */
    DB_INT,
    DB_BOOL,
    DB_TEXT,
    DB_BLOB
} DbType;

/* A statement's parameters must have the same types each time. */
typedef struct {
    DbType type;
    int64_t number;   /* or a blob's size */
    const void *data; /* borrowed until the query ends; NULL binds NULL */
} DbValue;

#define DB_ARGS(...) ((const DbValue[]){__VA_ARGS__, {0}})

static inline DbValue db_int(int64_t number) {
    return (DbValue){DB_INT, number, ""};
}

static inline DbValue db_bool(bool is_true) {
    return (DbValue){DB_BOOL, is_true, ""};
}

static inline DbValue db_text(const char *text) {
    return (DbValue){DB_TEXT, 0, text};
}

static inline DbValue db_blob(const void *data, size_t size) {
    return (DbValue){DB_BLOB, (int64_t)size, data};
}

/* For a PlayerKey or a RunId, by its address. */
#define db_id(id) db_blob((id)->bytes, sizeof((id)->bytes))

DbValue db_bytes(Blob *bytes);

/* Declare one with AUTO_CLEAR(), so that it ends with its scope: while a query is open, SQLite's
 * log grows. PostgreSQL sends all rows at once, so a query that may have very many needs a LIMIT.
 */
typedef struct {
    Db *db;
    void *rows; /* the engine's */
    int row;
} DbQuery;

/* `sql` is a string constant. `args` may be NULL. */
DbQuery db_query(Db *db, const char *sql, const DbValue *args);
bool query_next(DbQuery *query);
void query_end(DbQuery *query);
DEFINE_AUTO_CLEAR(DbQuery, query_end)

/* Also of a boolean. NULL is 0. */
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

/* Runs a statement. Returns the first column of its first row, or 0 if there is none. One that can
 * give no rows does not wait for PostgreSQL, so its failure shows only later. */
int64_t db_run(Db *db, const char *sql, const DbValue *args);
/* Runs any number of statements, which need not be constant. */
void db_script(Db *db, const char *sql);

/* A transaction that sees the database as it is at one moment. */
void db_begin_read(Db *db);
/* One that has the database to itself: writers take turns, also across servers. */
void db_begin_write(Db *db);
/* Commits the open transaction, or after a failure rolls it back. If the connection is lost just
 * then, that is a failure, though the commit may have happened. */
void db_end(Db *db);
/* db_end(), and then db_check(). */
bool db_finish(Db *db, Error **error);

/* The id for a new row, in a writing transaction. `sql` gives the greatest that is in use. */
int64_t db_new_id(Db *db, const char *sql);

/* How many rows this connection has changed, as of the last db_check(). */
int64_t db_count_changes(Db *db);
/* The room that the database's rows take. */
int64_t db_count_bytes(Db *db);

/* Saves PostgreSQL's round trips, inside a transaction:
 *
 *     while (db_read_ahead(db)) { the reads that are about to be made }
 *
 * In the loop, a query whose answer has not come gives no rows. All such are asked together, and
 * the loop repeats until none is left. Afterwards an answer serves each query that is the same, but
 * in a writing transaction only the first. That is sound if whatever changes an answer has read it
 * first, or calls db_forget(). SQLite never enters the loop. */
bool db_read_ahead(Db *db);
/* For what many ask and few change: this answer may serve again and again, until db_forget(). */
DbQuery db_query_kept(Db *db, const char *sql, const DbValue *args);
/* Drops the answers that were read ahead or kept, as the end of a transaction does. */
void db_forget(Db *db);
