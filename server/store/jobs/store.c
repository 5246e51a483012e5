/* Opens and closes a store. */
#include "os/glib_error.h"
#include "os/wakeup.h"
#include "store/jobs/jobs.h"
#include "store/read/reader_private.h"
#include "store/tables/servers.h"

#include <sodium.h>

enum {
    READ_THREADS = 3,
    /* Verdicts that wait for a ranking to load have their own thread, so that reads go on. */
    RANK_THREADS = 1,
};

bool store_is_shared(const Store *store) {
    return store->url != NULL;
}

int64_t store_server_id(const Store *store) {
    return writer_server_id(store->writer);
}

StoreHealth store_health(Store *store) {
    RankCacheUsage usage = rank_cache_usage(store->ranks);
    StoreHealth health = {.queued_writes = store->writes.jobs,
                          .queued_reads = store->reads.jobs,
                          .acts = store->acts,
                          .boards_in_memory = usage.boards,
                          .rank_bytes = usage.bytes};
    writer_report(store->writer, &health);
    return health;
}

StoreReader *store_reader_new(Store *store, Error **error) {
    StoreReader *reader = reader_open(store->folder, store->url, store->ranks, error);
    if (reader) {
        writer_attach_reader(store->writer, reader);
    }
    return reader;
}

static StoreOptions with_defaults(const StoreOptions *given) {
    StoreOptions options = given ? *given : (StoreOptions){0};
    options.queue_jobs = options.queue_jobs ? options.queue_jobs : 8192;
    options.queue_bytes = options.queue_bytes ? options.queue_bytes : 64 << 20;
    options.idle_seconds = options.idle_seconds ? options.idle_seconds : 600;
    options.max_log_pages = options.max_log_pages ? options.max_log_pages : 256 << 10;
    options.cached_rows = options.cached_rows ? options.cached_rows : 65536;
    options.dead_after_ms = options.dead_after_ms ? options.dead_after_ms : SERVERS_DEAD_AFTER_MS;
    return options;
}

static bool start_threads(Store *store, Error **error) {
    ChangeTargets targets = {store->ranks, store->options.copies, job_post_news, store};
    store->writer = writer_start(store->folder, &store->options, targets, error);
    if (!store->writer) {
        return false;
    }
    for (int i = 0; i < READ_THREADS + RANK_THREADS; i++) {
        StoreReader *reader = store_reader_new(store, error);
        if (!reader) {
            return false;
        }
        g_async_queue_push(store->spare_readers, reader);
    }
    GError *cause = NULL;
    store->reading = g_thread_pool_new(job_run_read, store, READ_THREADS, true, &cause);
    store->rank_loading =
        store->reading ? g_thread_pool_new(job_run_read, store, RANK_THREADS, true, &cause) : NULL;
    error_from_glib(error, &cause);
    return store->rank_loading != NULL;
}

static FileLock *lock_folder(const char *folder, Error **error) {
    /* An admin command, or a server on its way out, holds the lock only for a moment. */
    enum {
        TRIES = 20,
        PAUSE_US = 25000
    };
    for (int tries = 0; tries < TRIES; tries++) {
        AUTO(Error) problem = NULL;
        FileLock *lock =
            folder_make(folder, &problem) ? file_lock_take(folder, false, &problem) : NULL;
        if (lock || problem->code != ERROR_REFUSED) {
            error_pass(error, TAKE(problem));
            return lock;
        }
        g_usleep(PAUSE_US);
    }
    return error_null(
        error, ERROR_IO,
        "another server is using the data folder %s; stop it, or choose another folder", folder);
}

Store *store_open(const char *folder, const StoreOptions *options, Error **error) {
    if (sodium_init() < 0) {
        return error_null(error, ERROR_IO, "cannot start libsodium");
    }
    AUTO(Store) store = g_new0(Store, 1);
    store->folder = g_strdup(folder);
    store->options = with_defaults(options);
    store->url = options && options->url && *options->url ? g_strdup(options->url) : NULL;
    store->options.url = store->url;
    store->ranks = rank_cache_new();
    store->watches = g_array_new(false, false, sizeof(StoreWatch));
    store->spare_readers = g_async_queue_new_full((GDestroyNotify)store_reader_free);
    store->finished = g_async_queue_new_full(g_free);
    store->lock = lock_folder(folder, error);
    store->wakeup = store->lock ? wakeup_new(error) : -1;
    return store->wakeup >= 0 && start_threads(store, error) ? TAKE(store) : NULL;
}

static void stop_pool(GThreadPool *pool) {
    g_thread_pool_free(pool, false, true);
}

void store_close(Store *store) {
    if (!store) {
        return;
    }
    g_array_set_size(store->watches, 0);
    store_drain(store);
    RELEASE(store->reading, stop_pool);
    RELEASE(store->rank_loading, stop_pool);
    /* The writer closes last, as only it can fold the log into the database. */
    g_async_queue_unref(store->spare_readers);
    RELEASE(store->writer, writer_stop);
    g_async_queue_unref(store->finished);
    rank_cache_free(store->ranks);
    g_array_unref(store->watches);
    wakeup_free(store->wakeup);
    RELEASE(store->lock, file_lock_release);
    g_free(store->url);
    g_free(store->folder);
    g_free(store);
}
