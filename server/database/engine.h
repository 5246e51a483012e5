/* What db.c asks of a kind of database. Private to this folder. */
#pragma once

#include "database/db.h"

/* No query, script or transaction is started after a failure. */
struct DbEngine {
    /* Sets the query's `rows`, or leaves them NULL if there can be none. */
    void (*start_query)(DbQuery *query, const char *sql, const DbValue *args, bool is_kept);
    bool (*next_row)(DbQuery *query);
    int64_t (*get_int)(const DbQuery *query, int column);
    /* NULL for NULL. Text ends with a NUL, and need not set `size`. */
    const void *(*get_bytes)(const DbQuery *query, int column, bool is_text, size_t *size);
    void (*end_query)(void *rows);
    void (*script)(Db *db, const char *sql);

    void (*begin)(Db *db, bool writes);
    void (*end)(Db *db);
    int64_t (*count_changes)(Db *db);
    int64_t (*count_bytes)(Db *db);
    void (*close)(Db *db);

    /* NULL for an engine that answers at once. */
    void (*wait)(Db *db); /* until all that was sent has been answered */
    bool (*read_ahead)(Db *db);
    void (*forget)(Db *db);
};

/* The first member of an engine's own struct, which db_close() frees. */
Db db_make(const DbEngine *engine, bool is_shared);
