#include "store/writer.h"

#include "base/macros.h"

#include <stdatomic.h>

enum {
    BATCH_MAX_WRITES = 1024,
    /* Under load, commits are this far apart, so that each flush serves many writes. */
    BATCH_PERIOD_US = 12000,
    /* How long to wait for another process's lock, or for readers to leave the log. */
    PATIENCE_MS = 20,
    CHECKPOINT_PAGES = 1024,
    LONG_LOG_PAGES = 8 * CHECKPOINT_PAGES,
};

struct Writer {
    Db *db;
    Ranks *ranks;
    StoreOptions options;
    GThread *thread;
    GAsyncQueue *queue;
    Write stop; /* its address in the queue ends the thread */

    bool has_old_drafts;
    bool must_clear_log;
    int log_pages;

    atomic_bool writable;
    atomic_uint_least64_t commits, failed_commits, runs_stored;
};

static int note_log_size(void *data, sqlite3 *handle, const char *schema, int pages) {
    (void)handle;
    (void)schema;
    ((Writer *)data)->log_pages = pages;
    return SQLITE_OK;
}

/* Overlapping readers keep the log from starting over by itself. This waits for them. */
static void clear_log(Writer *writer) {
    if (sqlite3_wal_checkpoint_v2(writer->db->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                  NULL) == SQLITE_OK) {
        writer->log_pages = 0;
        writer->must_clear_log = false;
    }
}

static void note_outcome(Writer *writer, const Error *failure) {
    bool was_writable = atomic_exchange(&writer->writable, !failure);
    if (failure && was_writable) {
        g_warning("cannot write to the database (%s); players are told to retry", failure->message);
    } else if (!failure && !was_writable) {
        g_message("the database can be written again");
    }
    atomic_fetch_add(failure ? &writer->failed_commits : &writer->commits, 1);
}

static bool transact(Writer *writer, Batch *batch, Write **writes, size_t count, Error **error) {
    if ((uint32_t)writer->log_pages > writer->options.max_log_pages) {
        return error_set(error, ERROR_IO, "a reader has held its log open for too long");
    }
    db_run(batch->db, "BEGIN IMMEDIATE", NULL);
    if (writer->has_old_drafts) {
        batch_recover_drafts(batch);
    }
    for (size_t i = 0; i < count && !batch->db->error; i++) {
        writes[i]->apply(writes[i], batch);
    }
    return db_finish(batch->db, error);
}

static void commit(Writer *writer, Write **writes, size_t count) {
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(RankChange));
    AUTO(Error) failure = NULL;
    Batch batch = {.db = writer->db, .changes = changes};
    int64_t rows_before = sqlite3_total_changes64(writer->db->handle);
    if (transact(writer, &batch, writes, count, &failure)) {
        ranks_change(writer->ranks, (const RankChange *)changes->data, changes->len);
        writer->has_old_drafts = false;
        writer->runs_stored += batch.runs_stored;
    }
    /* A transaction that changes nothing succeeds on a full disk too. */
    if (failure || sqlite3_total_changes64(writer->db->handle) != rows_before) {
        note_outcome(writer, failure);
    }
    if (batch.must_clear_log) {
        writer->must_clear_log = true;
        clear_log(writer);
    }
    for (size_t i = 0; i < count; i++) {
        writes[i]->finish(writes[i], failure);
    }
    if (writer->log_pages >= CHECKPOINT_PAGES) {
        sqlite3_wal_checkpoint_v2(writer->db->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    }
}

static void apply_probe(Write *write, Batch *batch) {
    (void)write;
    db_script(batch->db, "INSERT INTO probe VALUES (zeroblob(65536)); DELETE FROM probe");
}

static void finish_probe(Write *write, const Error *failure) {
    (void)write;
    (void)failure;
}

static void do_chores(Writer *writer) {
    ranks_age(writer->ranks, writer->options.idle_seconds);
    /* On a full disk, the log's space is the first that can be had back. */
    if (writer->must_clear_log || !writer->writable ||
        (uint32_t)writer->log_pages > MIN(LONG_LOG_PAGES, writer->options.max_log_pages)) {
        clear_log(writer);
    }
    if (!writer->writable) {
        Write probe = {apply_probe, finish_probe};
        commit(writer, (Write *[]){&probe}, 1);
    }
}

/* Waits up to `timeout_us` for one write, and takes what else is there. */
static size_t gather(Writer *writer, Write **writes, int64_t timeout_us, bool *stopping) {
    size_t count = 0;
    Write *write = g_async_queue_timeout_pop(writer->queue, (guint64)MAX(timeout_us, 0));
    while (write && write != &writer->stop) {
        writes[count++] = write;
        write = count < BATCH_MAX_WRITES ? g_async_queue_try_pop(writer->queue) : NULL;
    }
    *stopping = write != NULL;
    return count;
}

static void *run_writer(void *data) {
    Writer *writer = data;
    int64_t chores_at = g_get_monotonic_time() + G_USEC_PER_SEC;
    for (bool stopping = false; !stopping;) {
        Write *writes[BATCH_MAX_WRITES];
        size_t count = gather(writer, writes, chores_at - g_get_monotonic_time(), &stopping);
        int64_t began = g_get_monotonic_time();
        if (count > 0) {
            commit(writer, writes, count);
        }
        if (began >= chores_at) {
            do_chores(writer);
            chores_at = began + G_USEC_PER_SEC;
        }
        int64_t rest_us = began + BATCH_PERIOD_US - g_get_monotonic_time();
        if (count > 1 && count < BATCH_MAX_WRITES && rest_us > 0) {
            g_usleep((gulong)rest_us);
        }
    }
    return NULL;
}

Writer *writer_start(Db *db, Ranks *ranks, const StoreOptions *options) {
    Writer *writer = g_new0(Writer, 1);
    writer->db = db;
    writer->ranks = ranks;
    writer->options = *options;
    writer->queue = g_async_queue_new();
    writer->writable = true;

    AUTO_FREE char *settings =
        g_strdup_printf("PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY;"
                        "PRAGMA journal_size_limit = %d; PRAGMA max_page_count = %u",
                        LONG_LOG_PAGES * 4096, options->max_pages);
    db_script(db, settings);
    sqlite3_busy_timeout(db->handle, PATIENCE_MS);
    sqlite3_wal_hook(db->handle, note_log_size, writer);

    writer->has_old_drafts = db_run(db, "SELECT 1 FROM drafts", NULL) || db->error;
    if (writer->has_old_drafts) {
        commit(writer, NULL, 0);
    }
    writer->thread = g_thread_new("store-writer", run_writer, writer);
    return writer;
}

void writer_stop(Writer *writer) {
    writer_post(writer, &writer->stop);
    g_thread_join(writer->thread);
    g_async_queue_unref(writer->queue);
    db_close(writer->db);
    g_free(writer);
}

void writer_post(Writer *writer, Write *write) {
    g_async_queue_push(writer->queue, write);
}

typedef struct {
    Write write;
    StoreAct *act;
    Error *error;
    GAsyncQueue *reply;
} Moderation;

static void apply_act(Write *write, Batch *batch) {
    Moderation *moderation = (Moderation *)write;
    batch_moderate(batch, moderation->act, &moderation->error);
}

static void finish_act(Write *write, const Error *failure) {
    Moderation *moderation = (Moderation *)write;
    if (failure) {
        error_clear(&moderation->error);
        error_put(&moderation->error, ERROR_IO,
                  "cannot write to the database (%s), so nothing was changed", failure->message);
    }
    g_autoptr(GAsyncQueue) reply = g_async_queue_ref(moderation->reply);
    g_async_queue_push(reply, moderation);
}

bool writer_moderate(Writer *writer, StoreAct *act, Error **error) {
    g_autoptr(GAsyncQueue) reply = g_async_queue_new();
    Moderation moderation = {{apply_act, finish_act}, act, NULL, reply};
    writer_post(writer, &moderation.write);
    g_async_queue_pop(reply);
    if (moderation.error) {
        error_pass(error, moderation.error);
        return false;
    }
    return true;
}

void writer_report(Writer *writer, StoreHealth *health) {
    health->writable = writer->writable;
    health->takes_dailies = true;
    health->commits = writer->commits;
    health->failed_commits = writer->failed_commits;
    health->runs_stored = writer->runs_stored;
}
