#include "store/write/writer.h"

#include "base/macros.h"
#include "database/postgres.h"
#include "database/sqlite.h"
#include "store/read/reader_private.h"
#include "store/schema/schema.h"
#include "store/sync/start_cache.h"
#include "store/tables/boards.h"
#include "store/tables/fingerprints.h"
#include "store/tables/players.h"
#include "store/tables/servers.h"
#include "store/write/database_file.h"
#include "store/write/drafts.h"

#include <sodium.h>
#include <stdatomic.h>

enum {
    BATCH_MAX_WRITES = 1024,
    /* Under load, commits are this far apart, so that each flush serves many writes. */
    BATCH_PERIOD_US = 12000,
    /* How often an idle server looks for the other servers' changes. */
    FOLLOW_PERIOD_US = 40000,
    PROBE_BYTES = 64 << 10
};

struct StoreWriter {
    const char *folder;
    Db *db;
    DatabaseFile *file; /* with SQLite, and then there is no `log` */
    ChangeLog *log;     /* with PostgreSQL */
    ServerRow server;
    ChangeTargets targets;
    StoreOptions options;
    GThread *thread;
    GAsyncQueue *queue;
    StoreWrite stop; /* its address in the queue ends the thread */

    bool must_catch_up; /* see catch_up() */
    bool has_orphans, must_load_copies;
    int64_t shared_bytes; /* of PostgreSQL, as of the last second */

    atomic_bool writable, lacks_room, is_reachable;
    atomic_uint_least64_t commits, failed_commits, runs_stored, servers;
};

/* The writes of one transaction. */
typedef struct {
    StoreWriter *writer;
    StoreWrite **items;
    size_t count;
} Writes;

static bool check_room(StoreWriter *writer, Error **error) {
    int64_t max_bytes = (int64_t)writer->options.max_pages * DB_PAGE_BYTES;
    if (max_bytes &&
        (writer->file ? db_count_bytes(writer->db) : writer->shared_bytes) >= max_bytes) {
        return error_set(error, ERROR_IO, "it has reached its size limit");
    }
    return !writer->file || database_file_check_room(writer->file, error);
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
}

/* Applies one write, or a stretch of those that can read ahead, and returns how many. */
static size_t apply_some(WriteBatch *batch, StoreWrite **writes, size_t left) {
    size_t count = 1;
    while (writes[0]->read_ahead && count < left && writes[count]->read_ahead) {
        count++;
    }
    while (writes[0]->read_ahead && db_read_ahead(batch->db)) {
        for (size_t i = 0; i < count; i++) {
            writes[i]->read_ahead(writes[i], batch->db);
        }
    }
    for (size_t i = 0; i < count && !batch->db->error; i++) {
        writes[i]->apply(writes[i], batch);
    }
    batch_save_boards(batch);
    return count;
}

static void apply_all(const Writes *writes, WriteBatch *batch) {
    StoreWriter *writer = writes->writer;
    if (writer->must_catch_up) {
        catch_up(writer, batch);
    }
    if (writer->has_orphans) {
        drafts_recover(batch);
    }
    for (size_t done = 0; done < writes->count && !batch->db->error;) {
        done += apply_some(batch, writes->items + done, writes->count - done);
    }
}

/* Commits, and brings memory into step. */
static bool finish_batch(StoreWriter *writer, const WriteBatch *batch, Error **error) {
    const Changes *changes = batch->changes;
    bool is_logged = writer->log && changes->len > 0;
    LogPosition position =
        is_logged ? change_log_append(writer->log, writer->db, changes) : (LogPosition){0};
    if (writer->log && !is_logged) {
        /* A restarted primary may hold runs that its standby lacks, and "duplicate" is as final as
         * "stored". */
        servers_touch(&writer->server, writer->db);
    }
    if (!db_finish(writer->db, error)) {
        return false;
    }
    if (is_logged) {
        change_log_commit(writer->log, position, changes);
    } else {
        changes_apply(changes->data, changes->len, &writer->targets);
    }
    return true;
}

static bool transact(void *data, Error **error) {
    const Writes *writes = data;
    StoreWriter *writer = writes->writer;
    Db *db = writer->db;
    db->lacks_room = false;
    if (writer->file && !database_file_check_log(writer->file, error)) {
        return false;
    }
    g_autoptr(GByteArray) changes = g_byte_array_new();
    g_autoptr(GHashTable) boards = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    WriteBatch batch = {db, writer->server.id, .changes = changes, .boards = boards};
    int64_t rows_before = db_count_changes(db);
    db_begin_write(db);
    if (writer->log) {
        schema_check_postgres(db);
        change_log_follow(writer->log, db);
    }
    apply_all(writes, &batch);
    if (batch.erases) {
        start_cache_remove(db, writer->folder);
    }
    if (!finish_batch(writer, &batch, error)) {
        return false;
    }
    writer->must_catch_up = writer->has_orphans = false;
    writer->runs_stored += batch.runs_stored;
    writer->commits += db_count_changes(db) != rows_before;
    if (writer->file && batch.erases) {
        database_file_purge(writer->file, batch.erased_a_player);
    }
    return true;
}

/* Fails the writes that may not use the reserve, and leaves the others. */
static void fail_ordinary_writes(Writes *writes, const Error *failure) {
    size_t left = 0;
    for (size_t i = 0; i < writes->count; i++) {
        if (writes->items[i]->uses_reserve) {
            writes->items[left++] = writes->items[i];
        } else {
            writes->items[i]->finish(writes->items[i], failure);
        }
    }
    writes->count = left;
}

static bool transact_on_reserve(Writes *writes, Error **error) {
    DatabaseFile *file = writes->writer->file;
    return file ? database_file_use_reserve(file, transact, writes, error)
                : transact(writes, error);
}

static void commit(Writes writes) {
    StoreWriter *writer = writes.writer;
    AUTO(Error) failure = NULL;
    uint64_t commits_before = writer->commits;
    bool lacks_room =
        !check_room(writer, &failure) || (!transact(&writes, &failure) && writer->db->lacks_room);
    /* A transaction that changes nothing succeeds on a full disk too. */
    if (failure || writer->commits != commits_before) {
        record_outcome(writer, failure);
        writer->lacks_room = lacks_room;
    }
    if (lacks_room) {
        fail_ordinary_writes(&writes, failure);
        error_clear(&failure);
        if (writes.count > 0 || writer->must_catch_up || writer->has_orphans) {
            transact_on_reserve(&writes, &failure);
        }
    }
    if (writer->file) {
        database_file_shrink(writer->file);
    }
    for (size_t i = 0; i < writes.count; i++) {
        writes.items[i]->finish(writes.items[i], failure);
    }
    if (writer->file) {
        database_file_checkpoint(writer->file);
    }
}

static void apply_probe(StoreWrite *write G_GNUC_UNUSED, WriteBatch *batch) {
    AUTO_FREE void *filler = g_malloc0(PROBE_BYTES);
    db_run(batch->db, "INSERT INTO probe VALUES (?)", DB_ARGS(db_blob(filler, PROBE_BYTES)));
    db_run(batch->db, "DELETE FROM probe", NULL);
}

static void finish_probe(StoreWrite *write G_GNUC_UNUSED, const Error *failure G_GNUC_UNUSED) {
}

/* For what is asked of a shared database outside a transaction. */
static bool check_reachable(StoreWriter *writer) {
    AUTO(Error) failure = NULL;
    writer->is_reachable = db_check(writer->db, &failure);
    if (failure && writer->writable) {
        record_outcome(writer, failure);
    }
    return !failure;
}

static void follow_others(StoreWriter *writer) {
    change_log_follow(writer->log, writer->db);
    writer->must_load_copies |= change_log_take_restart(writer->log);
    if (writer->must_load_copies && writer->targets.copies) {
        fingerprints_load(writer->db, writer->targets.copies, 0);
    }
    writer->must_load_copies &= !check_reachable(writer);
}

static void maintain_shared(StoreWriter *writer) {
    Db *db = writer->db;
    writer->servers = (uint64_t)servers_beat(&writer->server, db);
    if (!writer->writable) {
        db_end_silent_writer(db, writer->server.dead_after_ms);
    }
    writer->has_orphans |= drafts_has_orphans(db);
    int64_t bytes = writer->options.max_pages ? db_count_bytes(db) : 0;
    change_log_trim(db);
    if (check_reachable(writer)) {
        writer->shared_bytes = bytes;
    }
}

static void maintain(StoreWriter *writer) {
    rank_cache_age(writer->targets.ranks, writer->options.idle_seconds);
    if (writer->log) {
        maintain_shared(writer);
    }
    bool is_writable = writer->writable && check_room(writer, NULL);
    if (writer->file) {
        database_file_maintain(writer->file, is_writable);
    }
    if (writer->is_reachable && (!is_writable || writer->has_orphans)) {
        StoreWrite probe = {.apply = apply_probe, .finish = finish_probe};
        commit((Writes){writer, (StoreWrite *[]){&probe}, 1});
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
        int64_t wait_us = maintenance_at - g_get_monotonic_time();
        size_t count = take_writes(
            writer, writes, writer->log ? MIN(wait_us, FOLLOW_PERIOD_US) : wait_us, &stopping);
        int64_t began = g_get_monotonic_time();
        if (count > 0) {
            commit((Writes){writer, writes, count});
        }
        if (writer->log && (count == 0 || began >= maintenance_at)) {
            follow_others(writer);
        }
        if (began >= maintenance_at) {
            maintain(writer);
            maintenance_at = began + G_USEC_PER_SEC;
        }
        int64_t rest_us = began + BATCH_PERIOD_US - g_get_monotonic_time();
        if (count > 1 && count < BATCH_MAX_WRITES && rest_us > 0) {
            g_usleep((gulong)rest_us);
        }
    }
    return NULL;
}

static bool open_database(StoreWriter *writer, const char *folder, Error **error) {
    if (!writer->options.url) {
        Db *db = NULL;
        writer->file = database_file_open(folder, &writer->options, &db, error);
        writer->db = db;
        return writer->file != NULL;
    }
    writer->db = schema_open_postgres(writer->options.url, error);
    if (!writer->db) {
        return false;
    }
    writer->log = change_log_new(writer->db, writer->targets);
    writer->server.id = (int64_t)randombytes_random() << 31 | randombytes_uniform(INT32_MAX) | 1;
    writer->servers = (uint64_t)servers_beat(&writer->server, writer->db);
    writer->shared_bytes = db_count_bytes(writer->db);
    return db_check(writer->db, error);
}

static void writer_free(StoreWriter *writer) {
    db_close(writer->db);
    RELEASE(writer->file, database_file_close);
    RELEASE(writer->log, change_log_free);
    g_async_queue_unref(writer->queue);
    g_strfreev(writer->options.served_levels);
    g_free(writer);
}

StoreWriter *writer_start(const char *folder, const StoreOptions *options, ChangeTargets targets,
                          Error **error) {
    StoreWriter *writer = g_new(StoreWriter, 1);
    *writer = (StoreWriter){.folder = folder,
                            .server.dead_after_ms = options->dead_after_ms,
                            .targets = targets,
                            .options = *options,
                            .queue = g_async_queue_new(),
                            .must_catch_up = true,
                            .has_orphans = true,
                            .writable = true,
                            .is_reachable = true,
                            .servers = 1};
    writer->options.served_levels = g_strdupv(options->served_levels);
    bool is_open = open_database(writer, folder, error);
    if (is_open && targets.copies) {
        int64_t run =
            writer->file ? start_cache_load_copies(writer->db, folder, targets.copies) : 0;
        fingerprints_load(writer->db, targets.copies, run);
    }
    if (!is_open || !db_check(writer->db, error)) {
        writer_free(writer);
        return NULL;
    }
    commit((Writes){.writer = writer});
    if (writer->file) {
        database_file_maintain(writer->file, true);
    }
    writer->thread = g_thread_new("store-writer", run_writer, writer);
    return writer;
}

void writer_stop(StoreWriter *writer) {
    writer_post(writer, &writer->stop);
    g_thread_join(writer->thread);
    if (writer->file && writer->writable) {
        start_cache_save(writer->db, writer->folder, &writer->targets, writer->options.cached_rows);
    }
    if (writer->log && writer->is_reachable) {
        servers_leave(&writer->server, writer->db);
        db_check(writer->db, NULL);
    }
    writer_free(writer);
}

void writer_attach_reader(StoreWriter *writer, StoreReader *reader) {
    reader->log = writer->log;
    reader->db->is_reachable = &writer->is_reachable;
}

int64_t writer_server_id(const StoreWriter *writer) {
    return writer->server.id;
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
    return await(writer, change, data,
                 writer->log ? "it may not have been done; look, and try again"
                             : "nothing was changed",
                 error);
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
    health->takes_dailies =
        !writer->lacks_room || (writer->file && database_file_has_reserve(writer->file));
    health->commits = writer->commits;
    health->failed_commits = writer->failed_commits;
    health->runs_stored = writer->runs_stored;
    health->is_shared = writer->log != NULL;
    health->is_reachable = writer->is_reachable;
    health->servers = writer->servers;
    health->lag_ms = writer->log ? change_log_lag_ms(writer->log) : 0;
    health->revision = health->commits + (writer->log ? change_log_count(writer->log) : 0);
}
