#include "database/copy_tables.h"

#include "base/text.h"
#include "database/postgres_copy.h"
#include "database/postgres_statement.h"
#include "database/sqlite.h"

#include <string.h>

enum {
    SEND_BYTES = 256 * 1024,
    NO_VALUE = -1 /* as a value's size it is NULL, and as a row's count of values the end */
};

/* Of COPY's binary format: a signature, no flags and no extension. */
static const char format_header[19] = "PGCOPY\n\377\r\n";

typedef struct {
    DbType type;
    int size; /* of a number */
} Column;

typedef struct {
    Db *sqlite, *postgres;
    const char *name;
    GArray *columns; /* Column */
    char *names;     /* quoted, with commas between */
} Table;

static void table_clear(Table *table) {
    g_array_unref(table->columns);
    free(table->names);
}
DEFINE_AUTO_CLEAR(Table, table_clear)

static void add_column(Table *table, const char *name) {
    AUTO_CLEAR(DbQuery) found =
        db_query(table->postgres,
                 "SELECT atttypid = 'bytea'::regtype, attlen FROM pg_attribute "
                 "WHERE attrelid = to_regclass(quote_ident(?)) AND attname = ?",
                 DB_ARGS(db_text(table->name), db_text(name)));
    if (!query_next(&found)) {
        error_put(&table->postgres->error, ERROR_IO, "PostgreSQL has no column %s.%s", table->name,
                  name);
        return;
    }
    int size = (int)query_int(&found, 1);
    Column column = {size > 0 ? DB_INT : query_int(&found, 0) ? DB_BLOB : DB_TEXT, size};
    g_array_append_val(table->columns, column);
    text_append(&table->names, "%s\"%s\"", table->names ? ", " : "", name);
}

static bool has_failed(const Table *table) {
    return table->sqlite->error || table->postgres->error;
}

static bool check_sqlite(const Table *table, int result) {
    return result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE ||
           error_set(&table->sqlite->error, ERROR_IO, "%s",
                     sqlite3_errmsg(db_sqlite_handle(table->sqlite)));
}

static sqlite3_stmt *prepare(const Table *table, const char *sql) {
    sqlite3_stmt *statement = NULL;
    check_sqlite(table,
                 sqlite3_prepare_v2(db_sqlite_handle(table->sqlite), sql, -1, &statement, NULL));
    return statement;
}

static void put_number(GString *out, int64_t number, int size) {
    uint64_t big_endian = GUINT64_TO_BE((uint64_t)number);
    g_string_append_len(out, (const char *)(&big_endian + 1) - size, size);
}

static int64_t take_number(const char **at, int size) {
    *at += size;
    return postgres_read_int(*at - size, size);
}

static void put_value(const Table *table, sqlite3_stmt *row, int index, GString *out) {
    Column column = g_array_index(table->columns, Column, index);
    if (sqlite3_column_type(row, index) == SQLITE_NULL) {
        put_number(out, NO_VALUE, 4);
    } else if (column.type == DB_INT) {
        int64_t number = sqlite3_column_int64(row, index);
        put_number(out, column.size, 4);
        put_number(out, number, column.size);
        if (postgres_read_int(out->str + out->len - column.size, column.size) != number) {
            error_put(&table->sqlite->error, ERROR_DAMAGED, "%s.%s holds too large a number",
                      table->name, sqlite3_column_name(row, index));
        }
    } else {
        const void *bytes = sqlite3_column_blob(row, index);
        put_number(out, sqlite3_column_bytes(row, index), 4);
        g_string_append_len(out, bytes ? bytes : "", sqlite3_column_bytes(row, index));
    }
}

static void send_rows(const Table *table, PGconn *connection) {
    AUTO_FREE char *select = text_format("SELECT %s FROM \"%s\"", table->names, table->name);
    sqlite3_stmt *row = prepare(table, select);
    g_autoptr(GString) out = g_string_new_len(format_header, sizeof format_header);
    for (bool goes_on = row != NULL; goes_on;) {
        int result = sqlite3_step(row);
        goes_on = check_sqlite(table, result) && result == SQLITE_ROW;
        put_number(out, goes_on ? (int)table->columns->len : NO_VALUE, 2);
        for (int i = 0; goes_on && i < (int)table->columns->len; i++) {
            put_value(table, row, i, out);
        }
        if (!goes_on || out->len >= SEND_BYTES) {
            goes_on &= PQputCopyData(connection, out->str, (int)out->len) > 0;
            g_string_truncate(out, 0);
        }
    }
    sqlite3_finalize(row);
    PQputCopyEnd(connection, table->sqlite->error ? "SQLite has failed" : NULL);
}

static void insert_row(const Table *table, sqlite3_stmt *insert, const char *at) {
    for (int i = 0; i < (int)table->columns->len; i++) {
        DbType type = g_array_index(table->columns, Column, i).type;
        int size = (int)take_number(&at, 4);
        if (size == NO_VALUE) {
            sqlite3_bind_null(insert, i + 1);
        } else if (type == DB_INT) {
            sqlite3_bind_int64(insert, i + 1, take_number(&at, size));
        } else {
            check_sqlite(table, type == DB_TEXT
                                    ? sqlite3_bind_text(insert, i + 1, at, size, SQLITE_STATIC)
                                    : sqlite3_bind_blob(insert, i + 1, at, size, SQLITE_STATIC));
            at += size;
        }
    }
    check_sqlite(table, sqlite3_step(insert));
    sqlite3_reset(insert);
}

/* libpq hands over one row at a time. After a failure it reads on, as COPY cannot be left. */
static void receive_rows(const Table *table, PGconn *connection) {
    AUTO_FREE char *sql =
        text_format("INSERT INTO \"%s\" (%s) VALUES (", table->name, table->names);
    for (guint i = 1; i <= table->columns->len; i++) {
        text_append(&sql, "?%s", i < table->columns->len ? ", " : ")");
    }
    sqlite3_stmt *insert = prepare(table, sql);
    size_t skip = sizeof format_header;
    for (char *row; PQgetCopyData(connection, &row, false) > 0; skip = 0) {
        const char *at = row + skip;
        if (!table->sqlite->error && take_number(&at, 2) != NO_VALUE) {
            insert_row(table, insert, at);
        }
        PQfreemem(row);
    }
    sqlite3_finalize(insert);
}

static void copy_table(Db *from, Db *to, const char *name) {
    AUTO_CLEAR(Table) table = {from->is_shared ? to : from, from->is_shared ? from : to, name,
                               .columns = g_array_new(false, false, sizeof(Column))};
    AUTO_CLEAR(DbQuery) columns =
        db_query(table.sqlite, "SELECT name FROM pragma_table_info(?)", DB_ARGS(db_text(name)));
    while (query_next(&columns)) {
        add_column(&table, query_text(&columns, 0));
    }
    if (has_failed(&table)) {
        return;
    }
    AUTO_FREE char *clear =
        text_format("%s \"%s\"", to->is_shared ? "TRUNCATE" : "DELETE FROM", name);
    db_script(to, clear);
    AUTO_FREE char *copy = text_format("COPY \"%s\" (%s) %s FORMAT binary)", name, table.names,
                                       to->is_shared ? "FROM STDIN (FREEZE," : "TO STDOUT (");
    PGconn *connection = postgres_begin_copy(table.postgres, copy);
    if (connection) {
        (to->is_shared ? send_rows : receive_rows)(&table, connection);
        postgres_end_copy(table.postgres);
    }
}

void db_copy_tables(Db *from, Db *to) {
    AUTO_CLEAR(DbQuery) tables = db_query(
        from->is_shared ? to : from,
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'", NULL);
    while (!from->error && !to->error && query_next(&tables)) {
        copy_table(from, to, query_text(&tables, 0));
    }
}
