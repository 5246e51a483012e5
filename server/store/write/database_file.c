#include "store/write/database_file.h"

#include "database/sqlite.h"
#include "store/schema/schema.h"
#include "store/write/disk_reserve.h"

enum {
    /* How long to wait for another process's lock, or for readers to leave the log. */
    PATIENCE_MS = 20,
    CHECKPOINT_PAGES = 1024,
    LONG_LOG_PAGES = 8 * CHECKPOINT_PAGES,
    RESERVE_STEP_BYTES = 32 << 10,
};

struct DatabaseFile {
    Db *db;
    DiskReserve *reserve;
    uint32_t max_log_pages;
    bool must_clear_log, must_enable_shrinking;
    int log_pages;
};

static int record_log_size(void *data, sqlite3 *handle G_GNUC_UNUSED,
                           const char *schema G_GNUC_UNUSED, int pages) {
    ((DatabaseFile *)data)->log_pages = pages;
    return SQLITE_OK;
}

/* SQLite reuses its log only at a moment with no readers, which a busy server may never have. This
 * waits for one. */
static void clear_log(DatabaseFile *file) {
    file->must_clear_log =
        sqlite3_wal_checkpoint_v2(db_sqlite_handle(file->db), NULL, SQLITE_CHECKPOINT_TRUNCATE,
                                  NULL, NULL) != SQLITE_OK;
    if (!file->must_clear_log) {
        file->log_pages = 0;
    }
}

static int checkpoint(DatabaseFile *file) {
    return sqlite3_wal_checkpoint_v2(db_sqlite_handle(file->db), NULL, SQLITE_CHECKPOINT_PASSIVE,
                                     NULL, NULL);
}

/* A database that was made without auto_vacuum has to be rewritten once to get it. That takes a
 * temporary copy, and a log as large. */
void database_file_shrink(DatabaseFile *file) {
    Db *db = file->db;
    AUTO(Error) error = NULL;
    bool is_due = file->must_enable_shrinking;
    file->must_enable_shrinking = false;
    if (!is_due || db_run(db, "PRAGMA auto_vacuum", NULL)) {
        return;
    }
    if (disk_reserve_make_room(file->reserve, 2 * (uint64_t)db_count_bytes(db))) {
        db_script(db, "PRAGMA temp_store = FILE; PRAGMA auto_vacuum = FULL; VACUUM");
        db_check(db, &error);
        db_script(db, "PRAGMA temp_store = MEMORY");
        clear_log(file);
    } else {
        error_put(&error, ERROR_IO, "that needs twice its size free");
    }
    if (!db_check(db, &error) || error) {
        g_warning("the database cannot shrink until it is rewritten (%s); this is tried again at "
                  "each start and after each erasure",
                  error->message);
    }
}

bool database_file_check_room(DatabaseFile *file, Error **error) {
    uint64_t spare_pages = (uint64_t)db_run(file->db, "PRAGMA freelist_count", NULL);
    return disk_reserve_has_margin(file->reserve, spare_pages * DB_PAGE_BYTES) ||
           error_set(error, ERROR_IO, "the disk is nearly full");
}

bool database_file_check_log(const DatabaseFile *file, Error **error) {
    return (uint32_t)file->log_pages <= file->max_log_pages ||
           error_set(error, ERROR_IO, "a reader has held its log open for too long");
}

/* What the database grows by comes out of the reserve, so that the margin stays free. The log is
 * emptied at once, so that the next write can use the room that it has. */
bool database_file_use_reserve(DatabaseFile *file, TransactionTry *transact, void *data,
                               Error **error) {
    int64_t bytes_before = db_count_bytes(file->db);
    for (uint64_t bytes = RESERVE_STEP_BYTES; !transact(data, error); bytes *= 2) {
        if (!file->db->lacks_room || !disk_reserve_release(file->reserve, bytes)) {
            return false;
        }
        error_clear(error);
    }
    int64_t growth = db_count_bytes(file->db) - bytes_before;
    disk_reserve_release(file->reserve, (uint64_t)MAX(growth, 0));
    while (checkpoint(file) == SQLITE_FULL &&
           disk_reserve_release(file->reserve, RESERVE_STEP_BYTES)) {
    }
    return true;
}

bool database_file_has_reserve(const DatabaseFile *file) {
    return disk_reserve_is_half_full(file->reserve);
}

void database_file_purge(DatabaseFile *file, bool erased_a_player) {
    file->must_enable_shrinking |= erased_a_player;
    clear_log(file);
}

void database_file_checkpoint(DatabaseFile *file) {
    if (file->log_pages >= CHECKPOINT_PAGES) {
        checkpoint(file);
    }
}

void database_file_maintain(DatabaseFile *file, bool is_writable) {
    if (file->must_clear_log ||
        (uint32_t)file->log_pages > MIN(LONG_LOG_PAGES, file->max_log_pages)) {
        clear_log(file);
    }
    if (is_writable) {
        disk_reserve_refill(file->reserve);
    } else {
        checkpoint(file);
    }
}

DatabaseFile *database_file_open(const char *folder, const StoreOptions *options, Db **db,
                                 Error **error) {
    /* Counting SQLite's memory would have all its threads share a lock on each allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    DiskReserve *reserve = disk_reserve_open(folder, options->margin_bytes);
    *db = schema_open_sqlite(folder, error);
    if (!*db) {
        disk_reserve_close(reserve);
        return NULL;
    }
    DatabaseFile *file = g_new(DatabaseFile, 1);
    *file = (DatabaseFile){*db, reserve, options->max_log_pages, .must_enable_shrinking = true};
    AUTO_FREE char *settings = g_strdup_printf(
        "PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = %d",
        LONG_LOG_PAGES * DB_PAGE_BYTES);
    db_script(*db, settings);
    sqlite3_busy_timeout(db_sqlite_handle(*db), PATIENCE_MS);
    sqlite3_wal_hook(db_sqlite_handle(*db), record_log_size, file);
    return file;
}

void database_file_close(DatabaseFile *file) {
    disk_reserve_close(file->reserve);
    g_free(file);
}
