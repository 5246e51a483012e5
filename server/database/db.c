#include "database/engine.h"

#include <string.h>

Db db_make(const DbEngine *engine, bool is_shared) {
    return (Db){engine, is_shared, .last_ids = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void db_close(Db *db) {
    if (db) {
        db->engine->close(db);
        g_hash_table_unref(db->last_ids);
        error_clear(&db->error);
        g_free(db);
    }
}

bool db_check(Db *db, Error **error) {
    if (db->engine->wait) {
        db->engine->wait(db);
    }
    if (db->error) {
        db->has_failed = true;
        error_pass(error, TAKE(db->error));
        return false;
    }
    return true;
}

DbValue db_bytes(Blob *bytes) {
    return bytes ? db_blob(bytes->data, bytes->size) : db_blob(NULL, 0);
}

static DbQuery start_query(Db *db, const char *sql, const DbValue *args, bool is_kept) {
    static const DbValue no_args = {0};
    DbQuery query = {.db = db, .row = -1};
    if (!db->error) {
        db->engine->start_query(&query, sql, args ? args : &no_args, is_kept);
    }
    return query;
}

DbQuery db_query(Db *db, const char *sql, const DbValue *args) {
    return start_query(db, sql, args, false);
}

DbQuery db_query_kept(Db *db, const char *sql, const DbValue *args) {
    return start_query(db, sql, args, true);
}

bool query_next(DbQuery *query) {
    return query->rows && !query->db->error && query->db->engine->next_row(query);
}

void query_end(DbQuery *query) {
    if (query->rows) {
        query->db->engine->end_query(TAKE(query->rows));
    }
}

int64_t query_int(const DbQuery *query, int column) {
    return query->db->engine->get_int(query, column);
}

int query_enum(const DbQuery *query, int column, int count) {
    int64_t value = query_int(query, column);
    return (int)CLAMP(value, 0, count - 1);
}

const char *query_text(const DbQuery *query, int column) {
    size_t size;
    const char *text = query->db->engine->get_bytes(query, column, true, &size);
    return text ? text : "";
}

const void *query_blob(const DbQuery *query, int column, size_t *size) {
    return query->db->engine->get_bytes(query, column, false, size);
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

void db_script(Db *db, const char *sql) {
    if (!db->error) {
        db->engine->script(db, sql);
    }
}

void db_begin_read(Db *db) {
    if (!db->error) {
        db->engine->begin(db, false);
    }
}

void db_begin_write(Db *db) {
    g_hash_table_remove_all(db->last_ids);
    if (!db->error) {
        db->engine->begin(db, true);
    }
}

void db_end(Db *db) {
    db_forget(db);
    db->engine->end(db);
}

bool db_finish(Db *db, Error **error) {
    db_end(db);
    return db_check(db, error);
}

int64_t db_new_id(Db *db, const char *sql) {
    int64_t *last = g_hash_table_lookup(db->last_ids, sql);
    if (!last) {
        last = g_new(int64_t, 1);
        *last = db_run(db, sql, NULL);
        g_hash_table_insert(db->last_ids, (char *)sql, last);
    }
    return ++*last;
}

int64_t db_count_changes(Db *db) {
    return db->engine->count_changes(db);
}

int64_t db_count_bytes(Db *db) {
    return db->engine->count_bytes(db);
}

bool db_read_ahead(Db *db) {
    return db->engine->read_ahead && db->engine->read_ahead(db);
}

void db_forget(Db *db) {
    if (db->engine->forget) {
        db->engine->forget(db);
    }
}
