/* The store's SQL and values, as libpq takes them. Private to this folder. */
#pragma once

#include "database/db.h"

#include <libpq-fe.h>

enum {
    POSTGRES_MAX_ARGS = 24
};

/* For g_free(): with $N for each parameter, and without SQLite's hints. */
char *postgres_translate(const char *sql);
bool postgres_gives_rows(const char *sql);

/* All in binary form. It points into itself, and borrows the DbValues' data. */
typedef struct {
    int count;
    Oid types[POSTGRES_MAX_ARGS];
    const char *values[POSTGRES_MAX_ARGS];
    int sizes[POSTGRES_MAX_ARGS];
    int formats[POSTGRES_MAX_ARGS];
    uint64_t numbers[POSTGRES_MAX_ARGS];
    char *mended_texts[POSTGRES_MAX_ARGS];
} PostgresArgs;

void postgres_args_init(PostgresArgs *out, const DbValue *args);
void postgres_args_clear(PostgresArgs *args);

/* Equal only for the same statement with the same values. */
GBytes *postgres_query_key(const char *sql, const PostgresArgs *args);

/* From the binary form of any integer type, or of a boolean. */
int64_t postgres_read_int(const void *data, int size);
