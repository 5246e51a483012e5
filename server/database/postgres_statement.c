#include "database/postgres_statement.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define INDEX_HINT "INDEXED BY "

char *postgres_translate(const char *sql) {
    GString *text = g_string_new(NULL);
    long last_number = 0;
    while (*sql) {
        if (*sql == '?') {
            char *end = (char *)sql + 1;
            long number = g_ascii_isdigit(*end) ? strtol(end, &end, 10) : last_number + 1;
            last_number = MAX(last_number, number);
            g_string_append_printf(text, "$%ld", number);
            sql = end;
        } else if (g_str_has_prefix(sql, INDEX_HINT)) {
            sql += strlen(INDEX_HINT);
            sql += strcspn(sql, " ");
        } else {
            g_string_append_c(text, *sql++);
        }
    }
    g_string_replace(text, "CROSS JOIN", "JOIN", 0);
    return g_string_free(text, false);
}

bool postgres_gives_rows(const char *sql) {
    return g_str_has_prefix(sql, "SELECT") || g_str_has_prefix(sql, "WITH") ||
           strstr(sql, " RETURNING ");
}

void postgres_args_init(PostgresArgs *out, const DbValue *args) {
    static const Oid type_ids[] = {[DB_BOOL] = 16, [DB_BLOB] = 17, [DB_INT] = 20, [DB_TEXT] = 25};
    for (out->count = 0; args->type; args++) {
        int i = out->count++;
        assert(i < POSTGRES_MAX_ARGS);
        out->types[i] = type_ids[args->type];
        out->formats[i] = 1;
        out->values[i] = args->data;
        out->sizes[i] = args->data ? (int)args->number : 0;
        out->mended_texts[i] = NULL;
        if (args->data && args->type == DB_TEXT) {
            /* A visitor can ask for any bytes, and PostgreSQL would fail on them. */
            if (!g_utf8_validate(args->data, -1, NULL)) {
                out->values[i] = out->mended_texts[i] = g_utf8_make_valid(args->data, -1);
            }
            out->sizes[i] = (int)strlen(out->values[i]);
        } else if (args->data && args->type != DB_BLOB) {
            out->numbers[i] = GUINT64_TO_BE((uint64_t)args->number);
            out->sizes[i] = args->type == DB_INT ? sizeof(uint64_t) : 1;
            out->values[i] = (const char *)&out->numbers[i] + sizeof(uint64_t) - out->sizes[i];
        }
    }
}

void postgres_args_clear(PostgresArgs *args) {
    for (int i = 0; i < args->count; i++) {
        g_free(args->mended_texts[i]);
    }
}

GBytes *postgres_query_key(const char *sql, const PostgresArgs *args) {
    GString *key = g_string_new_len((const char *)&sql, sizeof sql);
    for (int i = 0; i < args->count; i++) {
        int size = args->values[i] ? args->sizes[i] : -1;
        g_string_append_len(key, (const char *)&size, sizeof size);
        g_string_append_len(key, args->values[i], args->sizes[i]);
    }
    return g_string_free_to_bytes(key);
}

int64_t postgres_read_int(const void *data, int size) {
    const uint8_t *bytes = data;
    uint64_t value = size > 0 && bytes[0] > INT8_MAX ? UINT64_MAX : 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return (int64_t)value;
}
