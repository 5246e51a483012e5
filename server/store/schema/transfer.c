#include "store/transfer.h"

#include "database/copy_tables.h"
#include "database/sqlite.h"
#include "os/file.h"
#include "store/schema/schema.h"
#include "store/store.h"
#include "store/tables/servers.h"

static bool copy_from_sqlite(const char *data_folder, const char *path, Error **error) {
    AUTO_FREE char *source = g_build_filename(data_folder, STORE_FILE_NAME, NULL);
    AUTO(Db) db = db_open_sqlite(source, SQLITE_OPEN_READONLY, error);
    if (db) {
        db_run(db, "VACUUM INTO ?", DB_ARGS(db_text(path)));
    }
    return db && db_check(db, error);
}

static bool copy_from_postgres(const char *url, const char *folder, Error **error) {
    AUTO(Db) source = schema_read_postgres(url, error);
    AUTO(Db) target = source ? schema_open_sqlite(folder, error) : NULL;
    if (!target) {
        return false;
    }
    db_script(target, "PRAGMA journal_mode = OFF"); /* one that fails is thrown away */
    db_begin_read(source);
    db_begin_write(target);
    db_copy_tables(source, target);
    db_run(target, "DELETE FROM servers", NULL); /* so that its first start submits their drafts */
    return db_finish(source, error) && db_finish(target, error);
}

bool store_backup(const char *data_folder, const char *url, const char *folder, Error **error) {
    AUTO_FREE char *absolute = g_canonicalize_filename(folder, NULL);
    AUTO_FREE char *scratch = g_build_filename(absolute, "unfinished", NULL);
    AUTO_FREE char *copy = g_build_filename(scratch, STORE_FILE_NAME, NULL);
    AUTO_FREE char *path = g_build_filename(absolute, STORE_FILE_NAME, NULL);
    bool is_made = folder_make(scratch, error) &&
                   (url && *url ? copy_from_postgres(url, scratch, error)
                                : copy_from_sqlite(data_folder, copy, error)) &&
                   file_rename(copy, path, error);
    file_remove_tree(scratch);
    return is_made;
}

/* A server that was only started and stopped has left nothing worth keeping. */
static void check_unused(Db *db) {
    if (servers_count_running(db) > 0) {
        error_put(&db->error, ERROR_USAGE, "the database is in use by a running server");
    } else if (db_run(db,
                      "SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM events) "
                      "OR EXISTS (SELECT 1 FROM invites)",
                      NULL)) {
        error_put(&db->error, ERROR_USAGE,
                  "the database is in use: it has players, events or invitations; make a new one");
    }
}

bool store_move(const char *folder, const StoreIdentity *identity, const char *url, Error **error) {
    int64_t version = 0;
    AUTO(Db) target = schema_inspect_postgres(url, &version, error);
    AUTO(Db) source = target ? schema_read_whole_sqlite(folder, error) : NULL;
    if (!source) {
        return false;
    }
    db_begin_read(source);
    db_begin_write(target);
    schema_migrate_postgres(target);
    check_unused(target);
    db_copy_tables(source, target);
    db_run(target, "DELETE FROM identity", NULL);
    db_run(target, "INSERT INTO identity VALUES (?, ?)",
           DB_ARGS(db_blob(identity->key, STORE_SECRET_SIZE),
                   db_blob(identity->daily_secret, STORE_SECRET_SIZE)));
    db_script(target, "ANALYZE");
    return db_finish(source, error) && db_finish(target, error); /* closing rolls it back */
}
