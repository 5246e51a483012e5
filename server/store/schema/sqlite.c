#include "database/sqlite.h"
#include "base/embedded.h"
#include "store/schema/schema.h"
#include "store/store.h"
#include "store/tables/events.h"
#include "store/tables/fingerprints.h"

#include <string.h>

enum {
    APPLICATION_ID = 0x4768436C, /* "GhCl" */
    /* Start-up reads every page of a database up to this size, or the ends of its tables. */
    FULL_CHECK_PAGES = 16384
};

extern const EmbeddedFile store_migrations[];

static int current_version(void) {
    return schema_count_files(store_migrations);
}

/* Version 0 is a database with nothing in it yet. */
static bool read_version(Db *db, int *version, Error **error) {
    int64_t id = db_run(db, "PRAGMA application_id", NULL);
    int64_t tables = db_run(db, "SELECT count(*) FROM sqlite_schema", NULL);
    *version = (int)db_run(db, "PRAGMA user_version", NULL);
    if (!db_check(db, error)) {
        return false;
    }
    bool is_ours = id == APPLICATION_ID ? *version > 0 : id == 0 && tables == 0 && *version == 0;
    if (!is_ours) {
        return error_set(error, ERROR_REFUSED,
                         "this is another program's database; choose another data folder");
    }
    if (*version > current_version()) {
        return error_set(error, ERROR_NEWER_VERSION,
                         "the database has schema version %d, and this server knows only up to %d; "
                         "upgrade the server",
                         *version, current_version());
    }
    return true;
}

static bool check_pages(Db *db, Error **error) {
    if (db_run(db, "PRAGMA page_count", NULL) > FULL_CHECK_PAGES) {
        db_script(db, "SELECT min(id) FROM runs; SELECT max(id) FROM runs;"
                      "SELECT min(id) FROM players; SELECT max(id) FROM players;"
                      "SELECT max(key) FROM players; SELECT max(folded) FROM players;"
                      "SELECT max(id) FROM boards; SELECT max(name) FROM boards;"
                      "SELECT max(player) FROM entries; SELECT max(board) FROM entries");
        return db_check(db, error);
    }
    AUTO_CLEAR(DbQuery) query = db_query(db, "PRAGMA quick_check(1)", NULL);
    if (query_next(&query) && strcmp(query_text(&query, 0), "ok") != 0) {
        return error_set(error, ERROR_DAMAGED, "its pages fail SQLite's check");
    }
    return db_check(db, error);
}

typedef void Upgrade(Db *db, int from_version);

/* This leaves out the fingerprints, which only a server needs. */
static void apply_migrations(Db *db, int from_version) {
    for (const EmbeddedFile *file = store_migrations + from_version; file->name; file++) {
        db_script(db, (const char *)file->data);
    }
}

static void upgrade_whole(Db *db, int version) {
    apply_migrations(db, version);
    if (version == 1) {
        g_message("upgrading the database, which simulates every stored run once");
        fingerprints_rebuild(db);
        events_keep_rush_week(db, g_get_real_time() / G_USEC_PER_SEC);
    }
}

static bool migrate(Db *db, int version, Error **error) {
    if (version == 0) {
        db_script(db, "PRAGMA auto_vacuum = FULL"); /* so that deleting shrinks the file */
    }
    db_script(db,
              "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
    if (version == current_version()) {
        return db_check(db, error);
    }
    db_begin_write(db);
    upgrade_whole(db, version);
    AUTO_FREE char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                            APPLICATION_ID, current_version());
    db_script(db, stamp);
    if (db_finish(db, error)) {
        return true;
    }
    if (version > 0 && db->lacks_room) {
        error_prefix(error, "it cannot be upgraded, and is unchanged; make room on its disk: ");
    }
    return false;
}

/* Whatever is wrong with it, the job could not be tried. */
static Db *refuse(const char *path, const Error *cause, Error **error) {
    if (cause->code == ERROR_DAMAGED) {
        error_put(error, ERROR_IO, "%s is damaged (%s); restore the data folder from a backup",
                  path, cause->message);
    } else {
        error_put(error, ERROR_IO, "%s: %s", path, cause->message);
    }
    return NULL;
}

Db *schema_open_sqlite(const char *folder, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, STORE_FILE_NAME, NULL);
    AUTO_FREE char *log = g_strconcat(path, "-wal", NULL);
    bool had_log = g_file_test(log, G_FILE_TEST_EXISTS);
    AUTO(Db) db = db_open_sqlite(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
    if (!db) {
        return NULL;
    }
    AUTO(Error) cause = NULL;
    int version;
    if (sqlite3_db_readonly(db_sqlite_handle(db), "main")) {
        cause = error_new(ERROR_IO, "this user cannot write to it");
    } else if (read_version(db, &version, &cause) && check_pages(db, &cause) &&
               migrate(db, version, &cause)) {
        return TAKE(db);
    }
    /* Closing would otherwise fold a log that was there into the file. */
    sqlite3_db_config(db_sqlite_handle(db), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)had_log, NULL);
    return refuse(path, cause, error);
}

/* An older database, such as a backup, must stay as the server that made it can open it. */
static Db *migrate_copy(Db *original, int version, Upgrade *upgrade, Error **error) {
    AUTO(Db) copy = db_copy_sqlite(original, error);
    if (!copy) {
        return NULL;
    }
    db_begin_write(copy);
    upgrade(copy, version);
    return db_finish(copy, error) ? TAKE(copy) : NULL;
}

static Db *open_to_read(const char *folder, Upgrade *upgrade, Error **error) {
    AUTO_FREE char *path = g_build_filename(folder, STORE_FILE_NAME, NULL);
    AUTO(Db) db = db_open_sqlite(path, SQLITE_OPEN_READONLY, error);
    if (!db) {
        return NULL;
    }
    AUTO(Error) cause = NULL;
    int version;
    if (!read_version(db, &version, &cause)) {
        return refuse(path, cause, error);
    }
    if (version == current_version()) {
        return TAKE(db);
    }
    Db *copy = migrate_copy(db, version, upgrade, &cause);
    return copy ? copy : refuse(path, cause, error);
}

Db *schema_read_sqlite(const char *folder, Error **error) {
    return open_to_read(folder, apply_migrations, error);
}

Db *schema_read_whole_sqlite(const char *folder, Error **error) {
    return open_to_read(folder, upgrade_whole, error);
}
