#include "store/writer.h"

#include "base/macros.h"
#include "store/boards.h"
#include "store/disk_reserve.h"
#include "store/players.h"
#include "store/schema.h"

#include <stdatomic.h>

enum {
    BATCH_MAX_WRITES = 1024,
    /* Under load, commits are this far apart, so that each flush serves many writes. */
    BATCH_PERIOD_US = 12000,
    /* How long to wait for another process's lock, or for readers to leave the log. */
    PATIENCE_MS = 20,
    CHECKPOINT_PAGES = 1024,
    LONG_LOG_PAGES = 8 * CHECKPOINT_PAGES,
    RESERVE_STEP_BYTES = 32 << 10,
};

struct StoreWriter {
    Db *db;
    DiskReserve *reserve;
    RankCache *ranks;
    StoreOptions options;
    GThread *thread;
    GAsyncQueue *queue;
    StoreWrite stop; /* its address in the queue ends the thread */

    bool must_catch_up; /* see catch_up() */
    bool must_clear_log, must_enable_shrinking;
    int log_pages;

    atomic_bool writable, lacks_room;
    atomic_uint_least64_t commits, failed_commits, runs_stored;
};

static int record_log_size(void *data, sqlite3 *handle G_GNUC_UNUSED,
                           const char *schema G_GNUC_UNUSED, int pages) {
    ((StoreWriter *)data)->log_pages = pages;
    return SQLITE_OK;
}

/* SQLite reuses its log only at a moment with no readers, which a busy server may never have. This
 * waits for one. */
static void clear_log(StoreWriter *writer) {
    writer->must_clear_log =
        sqlite3_wal_checkpoint_v2(writer->db->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                  NULL) != SQLITE_OK;
    if (!writer->must_clear_log) {
        writer->log_pages = 0;
    }
}

static int checkpoint(StoreWriter *writer) {
    return sqlite3_wal_checkpoint_v2(writer->db->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL,
                                     NULL);
}

static uint64_t count_spare_pages(StoreWriter *writer) {
    return (uint64_t)db_run(writer->db, "PRAGMA freelist_count", NULL);
}

static uint64_t count_used_pages(StoreWriter *writer) {
    return (uint64_t)db_run(writer->db, "PRAGMA page_count", NULL) - count_spare_pages(writer);
}

/* A database that was made without auto_vacuum has to be rewritten once to get it. That takes a
 * temporary copy, and a log as large. */
static void enable_shrinking(StoreWriter *writer) {
    Db *db = writer->db;
    AUTO(Error) error = NULL;
    writer->must_enable_shrinking = false;
    if (db_run(db, "PRAGMA auto_vacuum", NULL)) {
        return;
    }
    if (disk_reserve_make_room(writer->reserve, 2 * count_used_pages(writer) * DB_PAGE_BYTES)) {
        db_script(db, "PRAGMA temp_store = FILE; PRAGMA auto_vacuum = FULL; VACUUM");
        db_check(db, &error);
        db_script(db, "PRAGMA temp_store = MEMORY");
        clear_log(writer);
    } else {
        error_put(&error, ERROR_IO, "that needs twice its size free");
    }
    if (!db_check(db, &error) || error) {
        g_warning("the database cannot shrink until it is rewritten (%s); this is tried again at "
                  "each start and after each erasure",
                  error->message);
    }
}

static bool check_room(StoreWriter *writer, Error **error) {
    if (writer->options.max_pages && count_used_pages(writer) >= writer->options.max_pages) {
        return error_set(error, ERROR_IO, "it has reached its size limit");
    }
    return disk_reserve_has_margin(writer->reserve, count_spare_pages(writer) * DB_PAGE_BYTES) ||
           error_set(error, ERROR_IO, "the disk is nearly full");
}

static void record_outcome(StoreWriter *writer, const Error *failure) {
    bool was_writable = atomic_exchange(&writer->writable, !failure);
    if (failure && was_writable) {
        g_warning("cannot write to the database (%s); players are told to retry", failure->message);
    } else if (!failure && !was_writable) {
        g_message("the database can be written again");
    }
    writer->failed_commits += failure != NULL;
}

/* What a start has to write before anything else is. */
static void catch_up(const StoreWriter *writer, WriteBatch *batch) {
    players_update_name_forms(batch->db);
    if (writer->options.served_levels) {
        boards_set_served_levels(batch->db, writer->options.served_levels);
    }
    batch_recover_drafts(batch);
}

static bool transact(StoreWriter *writer, StoreWrite **writes, size_t count, Error **error) {
    Db *db = writer->db;
    db->lacks_room = false;
    if ((uint32_t)writer->log_pages > writer->options.max_log_pages) {
        return error_set(error, ERROR_IO, "a reader has held its log open for too long");
    }
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(RankChange));
    g_autoptr(GHashTable) boards = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    WriteBatch batch = {.db = db, .changes = changes, .boards = boards};
    int64_t rows_before = sqlite3_total_changes64(db->handle);
    db_run(db, "BEGIN IMMEDIATE", NULL);
    if (writer->must_catch_up) {
        catch_up(writer, &batch);
    }
    for (size_t i = 0; i < count && !db->error; i++) {
        writes[i]->apply(writes[i], &batch);
        if (i + 1 == count || writes[i + 1]->apply != writes[i]->apply) {
            batch_save_boards(&batch);
        }
    }
    if (!db_finish(db, error)) {
        return false;
    }
    rank_cache_change(writer->ranks, (const RankChange *)changes->data, changes->len);
    writer->must_catch_up = false;
    writer->must_enable_shrinking |= batch.erased_a_player;
    writer->runs_stored += batch.runs_stored;
    writer->commits += sqlite3_total_changes64(db->handle) != rows_before;
    if (batch.must_clear_log) {
        clear_log(writer);
    }
    return true;
}

/* What the database grows by comes out of the reserve, so that the margin stays free. The log is
 * emptied at once, so that the next write can use the room that it has. */
static bool transact_on_reserve(StoreWriter *writer, StoreWrite **writes, size_t count,
                                Error **error) {
    uint64_t pages_before = count_used_pages(writer);
    for (uint64_t bytes = RESERVE_STEP_BYTES; !transact(writer, writes, count, error); bytes *= 2) {
        if (!writer->db->lacks_room || !disk_reserve_release(writer->reserve, bytes)) {
            return false;
        }
        error_clear(error);
    }
    uint64_t pages = count_used_pages(writer);
    disk_reserve_release(writer->reserve, (pages - MIN(pages, pages_before)) * DB_PAGE_BYTES);
    while (checkpoint(writer) == SQLITE_FULL &&
           disk_reserve_release(writer->reserve, RESERVE_STEP_BYTES)) {
    }
    return true;
}

/* Fails the writes that may not use the reserve, and returns how many are left. */
static size_t fail_ordinary_writes(StoreWrite **writes, size_t count, const Error *failure) {
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (writes[i]->uses_reserve) {
            writes[left++] = writes[i];
        } else {
            writes[i]->finish(writes[i], failure);
        }
    }
    return left;
}

static void commit(StoreWriter *writer, StoreWrite **writes, size_t count) {
    AUTO(Error) failure = NULL;
    uint64_t commits_before = writer->commits;
    bool lacks_room = !check_room(writer, &failure) ||
                      (!transact(writer, writes, count, &failure) && writer->db->lacks_room);
    /* A transaction that changes nothing succeeds on a full disk too. */
    if (failure || writer->commits != commits_before) {
        record_outcome(writer, failure);
        writer->lacks_room = lacks_room;
    }
    if (lacks_room) {
        count = fail_ordinary_writes(writes, count, failure);
        error_clear(&failure);
        if (count > 0 || writer->must_catch_up) {
            transact_on_reserve(writer, writes, count, &failure);
        }
    }
    if (writer->must_enable_shrinking) {
        enable_shrinking(writer);
    }
    for (size_t i = 0; i < count; i++) {
        writes[i]->finish(writes[i], failure);
    }
    if (writer->log_pages >= CHECKPOINT_PAGES) {
        checkpoint(writer);
    }
}

static void apply_probe(StoreWrite *write G_GNUC_UNUSED, WriteBatch *batch) {
    db_script(batch->db, "INSERT INTO probe VALUES (zeroblob(65536)); DELETE FROM probe");
}

static void finish_probe(StoreWrite *write G_GNUC_UNUSED, const Error *failure G_GNUC_UNUSED) {
}

static void run_maintenance(StoreWriter *writer) {
    rank_cache_age(writer->ranks, writer->options.idle_seconds);
    if (writer->must_clear_log ||
        (uint32_t)writer->log_pages > MIN(LONG_LOG_PAGES, writer->options.max_log_pages)) {
        clear_log(writer);
    }
    if (writer->writable && check_room(writer, NULL)) {
        disk_reserve_refill(writer->reserve);
    } else {
        StoreWrite probe = {.apply = apply_probe, .finish = finish_probe};
        checkpoint(writer);
        commit(writer, (StoreWrite *[]){&probe}, 1);
    }
}

/* Waits up to `timeout_us` for one write, and takes what else is there. */
static size_t take_writes(StoreWriter *writer, StoreWrite **writes, int64_t timeout_us,
                          bool *stopping) {
    size_t count = 0;
    StoreWrite *write = g_async_queue_timeout_pop(writer->queue, (guint64)MAX(timeout_us, 0));
    while (write && write != &writer->stop) {
        writes[count++] = write;
        write = count < BATCH_MAX_WRITES ? g_async_queue_try_pop(writer->queue) : NULL;
    }
    *stopping = write != NULL;
    return count;
}

static void *run_writer(void *data) {
    StoreWriter *writer = data;
    int64_t maintenance_at = g_get_monotonic_time() + G_USEC_PER_SEC;
    for (bool stopping = false; !stopping;) {
        StoreWrite *writes[BATCH_MAX_WRITES];
        size_t count =
            take_writes(writer, writes, maintenance_at - g_get_monotonic_time(), &stopping);
        int64_t began = g_get_monotonic_time();
        if (count > 0) {
            commit(writer, writes, count);
        }
        if (began >= maintenance_at) {
            run_maintenance(writer);
            maintenance_at = began + G_USEC_PER_SEC;
        }
        int64_t rest_us = began + BATCH_PERIOD_US - g_get_monotonic_time();
        if (count > 1 && count < BATCH_MAX_WRITES && rest_us > 0) {
            g_usleep((gulong)rest_us);
        }
    }
    return NULL;
}

StoreWriter *writer_start(const char *folder, RankCache *ranks, const StoreOptions *options,
                          Error **error) {
    DiskReserve *reserve = disk_reserve_open(folder, options->margin_bytes);
    Db *db = schema_open_to_write(folder, error);
    if (!db) {
        disk_reserve_close(reserve);
        return NULL;
    }
    StoreWriter *writer = g_new(StoreWriter, 1);
    *writer = (StoreWriter){.db = db,
                            .reserve = reserve,
                            .ranks = ranks,
                            .options = *options,
                            .queue = g_async_queue_new(),
                            .must_catch_up = true,
                            .must_enable_shrinking = true,
                            .writable = true};
    writer->options.served_levels = g_strdupv(options->served_levels);

    AUTO_FREE char *settings = g_strdup_printf(
        "PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = %d",
        LONG_LOG_PAGES * DB_PAGE_BYTES);
    db_script(db, settings);
    sqlite3_busy_timeout(db->handle, PATIENCE_MS);
    sqlite3_wal_hook(db->handle, record_log_size, writer);

    commit(writer, NULL, 0);
    disk_reserve_refill(reserve);
    writer->thread = g_thread_new("store-writer", run_writer, writer);
    return writer;
}

void writer_stop(StoreWriter *writer) {
    writer_post(writer, &writer->stop);
    g_thread_join(writer->thread);
    g_async_queue_unref(writer->queue);
    db_close(writer->db);
    disk_reserve_close(writer->reserve);
    g_strfreev(writer->options.served_levels);
    g_free(writer);
}

void writer_post(StoreWriter *writer, StoreWrite *write) {
    g_async_queue_push(writer->queue, write);
}

typedef struct {
    StoreWrite write;
    BatchChange *change;
    void *data;
    const char *if_failed;
    Error *error;
    GAsyncQueue *reply;
} AwaitedWrite;

static void apply_awaited(StoreWrite *write, WriteBatch *batch) {
    AwaitedWrite *awaited = (AwaitedWrite *)write;
    error_clear(&awaited->error);
    awaited->change(batch, awaited->data, &awaited->error);
}

static void finish_awaited(StoreWrite *write, const Error *failure) {
    AwaitedWrite *awaited = (AwaitedWrite *)write;
    if (failure) {
        error_clear(&awaited->error);
        error_put(&awaited->error, ERROR_IO, "cannot write to the database (%s), so %s",
                  failure->message, awaited->if_failed);
    }
    g_autoptr(GAsyncQueue) reply = g_async_queue_ref(awaited->reply);
    g_async_queue_push(reply, awaited);
}

static bool await(StoreWriter *writer, BatchChange *change, void *data, const char *if_failed,
                  Error **error) {
    g_autoptr(GAsyncQueue) reply = g_async_queue_new();
    AwaitedWrite awaited = {{apply_awaited, finish_awaited, .uses_reserve = true},
                            change,
                            data,
                            if_failed,
                            .reply = reply};
    writer_post(writer, &awaited.write);
    g_async_queue_pop(reply);
    bool is_done = !awaited.error;
    error_pass(error, awaited.error);
    return is_done;
}

bool writer_run(StoreWriter *writer, BatchChange *change, void *data, Error **error) {
    return await(writer, change, data, "nothing was changed", error);
}

bool writer_moderate(StoreWriter *writer, StoreAct *act, Error **error) {
    bool is_done = writer_run(writer, batch_moderate, act, error);
    while (is_done && act->unfinished) {
        is_done = await(writer, batch_moderate, act,
                        "the player is banned and partly erased; erase them again", error);
    }
    return is_done;
}

void writer_report(StoreWriter *writer, StoreHealth *health) {
    health->writable = writer->writable;
    health->takes_dailies = !writer->lacks_room || disk_reserve_is_half_full(writer->reserve);
    health->commits = writer->commits;
    health->failed_commits = writer->failed_commits;
    health->runs_stored = writer->runs_stored;
}
