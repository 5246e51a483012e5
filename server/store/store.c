/* Routes jobs between the loop, the reading threads and the writer. */
#include "os/file.h"
#include "os/file_lock.h"
#include "os/wakeup.h"
#include "store/fingerprints.h"
#include "store/players.h"
#include "store/view.h"
#include "store/writer.h"

#include "os/glib_error.h"

#include <stdatomic.h>

enum {
    READ_THREADS = 3,
    /* Verdicts that wait for a ladder to load have their own thread, so that reads go on. */
    RANK_THREADS = 1,
};

typedef struct {
    atomic_size_t jobs; /* posted and not yet called back; only the loop changes it */
    size_t bytes;
} Backlog;

struct Store {
    char *folder;
    StoreOptions options;
    FileLock *lock;
    int wakeup;
    Ranks *ranks;
    Writer *writer;
    GThreadPool *reading, *ranking;
    GAsyncQueue *spare_readers; /* enough for the threads of both pools */
    GAsyncQueue *finished;
    atomic_bool rung;
    Backlog reads, writes;
    StoreWatcher *watcher;
    void *watcher_data;
};

typedef struct Job Job;
struct Job {
    Write write;
    void (*read)(Job *job, StoreReader *reader);
    Store *store;
    Backlog *backlog; /* NULL for news, which nobody posted */
    size_t bytes;
    StoreDone *done;
    void *data;
    union {
        StoreRead *question;
        struct {
            StoreLogin *login;
            StoreLogin attempt; /* the answers that hold if it is committed */
        };
        struct {
            StoreSubmission *submission;
            Standing standings[STORE_BOARDS];
        };
        struct {
            StorePlayer player;
            bool erased;
        } news;
    };
};

static Job *job_new(Store *store, Backlog *backlog, size_t bytes, StoreDone *done, void *data) {
    /* One job always fits, however large. */
    if (backlog->jobs >= store->options.queue_jobs ||
        (backlog->jobs > 0 && backlog->bytes + bytes > store->options.queue_bytes)) {
        return NULL;
    }
    backlog->jobs++;
    backlog->bytes += bytes;
    Job *job = g_new(Job, 1);
    *job = (Job){.store = store, .backlog = backlog, .bytes = bytes, .done = done, .data = data};
    return job;
}

static void job_finish(Job *job) {
    Store *store = job->store;
    g_async_queue_push(store->finished, job);
    if (!atomic_exchange(&store->rung, true)) {
        wakeup_signal(store->wakeup);
    }
}

static void job_call_back(Job *job) {
    Store *store = job->store;
    if (job->backlog) {
        job->backlog->jobs--;
        job->backlog->bytes -= job->bytes;
        job->done(job->data);
    } else if (store->watcher) {
        store->watcher(&job->news.player, job->news.erased, store->watcher_data);
    }
    g_free(job);
}

int store_fd(const Store *store) {
    return store->wakeup;
}

void store_dispatch(Store *store) {
    wakeup_clear(store->wakeup);
    store->rung = false;
    /* Only those that are there now, so that the loop gets its turn. */
    for (int left = g_async_queue_length(store->finished); left > 0; left--) {
        job_call_back(g_async_queue_pop(store->finished));
    }
}

void store_drain(Store *store) {
    store_dispatch(store);
    while (store->reads.jobs + store->writes.jobs > 0) {
        job_call_back(g_async_queue_pop(store->finished));
    }
}

static void run_read(void *data, void *context) {
    Job *job = data;
    Store *store = context;
    StoreReader *reader = g_async_queue_pop(store->spare_readers);
    job->read(job, reader);
    g_async_queue_push_front(store->spare_readers, reader);
}

static void ask(Job *job, StoreReader *reader) {
    job->question(reader, job->data);
    job_finish(job);
}

bool store_read(Store *store, StoreRead *read, StoreDone *done, void *data) {
    Job *job = job_new(store, &store->reads, 0, done, data);
    if (!job) {
        return false;
    }
    job->read = ask;
    job->question = read;
    return g_thread_pool_push(store->reading, job, NULL);
}

static void apply_login(Write *write, Batch *batch) {
    Job *job = (Job *)write;
    job->attempt = *job->login;
    players_login(batch->db, &job->attempt);
}

static void finish_login(Write *write, const Error *failure) {
    Job *job = (Job *)write;
    if (!failure) {
        *job->login = job->attempt;
    }
    job_finish(job);
}

static void peek_login(Job *job, StoreReader *reader) {
    if (players_peek(reader->db, job->login)) {
        writer_post(job->store->writer, &job->write);
    } else {
        job_finish(job);
    }
}

bool store_login(Store *store, StoreLogin *login, StoreDone *done, void *data) {
    Job *job = job_new(store, &store->reads, 0, done, data);
    if (!job) {
        return false;
    }
    job->write = (Write){.apply = apply_login, .finish = finish_login};
    job->read = peek_login;
    job->login = login;
    return g_thread_pool_push(store->reading, job, NULL);
}

/* With `db` NULL, false means that a ladder has to be loaded first. */
static bool rank_placings(Job *job, Db *db) {
    bool ranked = true;
    for (int i = 0; i < STORE_BOARDS; i++) {
        const Standing *standing = &job->standings[i];
        StorePlacing *placing = &job->submission->placings[i];
        ranked &= !standing->board || boards_rank(job->store->ranks, db, standing->board,
                                                  standing->best, &placing->rank, &placing->total);
    }
    return ranked;
}

static void load_and_rank(Job *job, StoreReader *reader) {
    AUTO(Error) error = NULL;
    rank_placings(job, reader->db);
    if (!db_check(reader->db, &error)) {
        g_warning("cannot read a board: %s", error->message);
    }
    job_finish(job);
}

static void reset_answers(StoreSubmission *submission) {
    submission->status = STORE_RETRY;
    submission->stored_bytes = 0;
    for (int i = 0; i < STORE_BOARDS; i++) {
        StorePlacing *placing = &submission->placings[i];
        placing->status = STORE_RETRY;
        placing->started_board = false;
        placing->rank = placing->total = 0;
    }
}

static void apply_submission(Write *write, Batch *batch) {
    Job *job = (Job *)write;
    reset_answers(job->submission);
    job->standings[STORE_OPEN] = job->standings[STORE_DAILY] = (Standing){0};
    batch_submit(batch, job->submission, job->standings);
}

static void apply_draft(Write *write, Batch *batch) {
    batch_save_draft(batch, ((Job *)write)->submission);
}

static void finish_submission(Write *write, const Error *failure) {
    Job *job = (Job *)write;
    if (failure) {
        reset_answers(job->submission);
    } else if (!rank_placings(job, NULL)) {
        job->read = load_and_rank;
        g_thread_pool_push(job->store->ranking, job, NULL);
        return;
    }
    job_finish(job);
}

static bool post_run(Store *store, void (*apply)(Write *, Batch *), StoreSubmission *submission,
                     StoreDone *done, void *data) {
    reset_answers(submission);
    Job *job = job_new(store, &store->writes, submission->run->bytes->size, done, data);
    if (!job) {
        return false;
    }
    job->write = (Write){apply, finish_submission, .uses_reserve = submission->draft != 0};
    job->submission = submission;
    job->standings[STORE_OPEN] = job->standings[STORE_DAILY] = (Standing){0};
    writer_post(store->writer, &job->write);
    return true;
}

bool store_submit(Store *store, StoreSubmission *submission, StoreDone *done, void *data) {
    return post_run(store, apply_submission, submission, done, data);
}

bool store_save_draft(Store *store, StoreSubmission *draft, StoreDone *done, void *data) {
    return post_run(store, apply_draft, draft, done, data);
}

/* Has `load` read into the index of copies, if there is one. */
static bool load_copies(Store *store, void (*load)(Db *, CopyIndex *), Error **error) {
    if (!store->options.copies) {
        return true;
    }
    StoreReader *reader = g_async_queue_pop(store->spare_readers);
    load(reader->db, store->options.copies);
    bool loaded = db_check(reader->db, error);
    g_async_queue_push(store->spare_readers, reader);
    return loaded;
}

bool store_moderate(Store *store, StoreAct *act, Error **error) {
    if (!writer_moderate(store->writer, act, error)) {
        return false;
    }
    if (act->changed && act->kind != ACT_REMOVE && act->kind != ACT_RESTORE) {
        Job *job = g_new(Job, 1);
        *job = (Job){.store = store, .news = {act->player, act->kind == ACT_ERASE}};
        job_finish(job);
    }
    if (store->options.copies) {
        copy_index_forfeit(store->options.copies, act->player.key, 0);
        if (act->kind == ACT_ERASE) {
            copy_index_forget(store->options.copies, act->player.key);
        }
    }
    return load_copies(store, fingerprints_load_thieves, error);
}

void store_watch(Store *store, StoreWatcher *watcher, void *data) {
    store->watcher = watcher;
    store->watcher_data = data;
}

StoreHealth store_health(Store *store) {
    RanksUsage usage = ranks_usage(store->ranks);
    StoreHealth health = {.queued_writes = store->writes.jobs,
                          .queued_reads = store->reads.jobs,
                          .boards_in_memory = usage.boards,
                          .rank_bytes = usage.bytes};
    writer_report(store->writer, &health);
    return health;
}

StoreReader *store_reader_new(Store *store, Error **error) {
    return view_open(store->folder, store->ranks, error);
}

static StoreOptions with_defaults(const StoreOptions *given) {
    StoreOptions options = given ? *given : (StoreOptions){0};
    options.queue_jobs = options.queue_jobs ? options.queue_jobs : 8192;
    options.queue_bytes = options.queue_bytes ? options.queue_bytes : 64 << 20;
    options.idle_seconds = options.idle_seconds ? options.idle_seconds : 600;
    options.max_log_pages = options.max_log_pages ? options.max_log_pages : 256 << 10;
    return options;
}

static bool start_threads(Store *store, Error **error) {
    store->writer = writer_start(store->folder, store->ranks, &store->options, error);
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
    store->reading = g_thread_pool_new(run_read, store, READ_THREADS, true, &cause);
    store->ranking =
        store->reading ? g_thread_pool_new(run_read, store, RANK_THREADS, true, &cause) : NULL;
    error_from_glib(error, &cause);
    return store->ranking && load_copies(store, fingerprints_load, error);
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
    error_put(error, ERROR_IO,
              "another server is using the data folder %s; stop it, or choose another folder",
              folder);
    return NULL;
}

Store *store_open(const char *folder, const StoreOptions *options, Error **error) {
    /* Counting SQLite's memory would have all its threads share a lock on each allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    AUTO(Store) store = g_new0(Store, 1);
    store->folder = g_strdup(folder);
    store->options = with_defaults(options);
    store->ranks = ranks_new();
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
    store->watcher = NULL;
    store_drain(store);
    RELEASE(store->reading, stop_pool);
    RELEASE(store->ranking, stop_pool);
    /* The writer closes last, as only it can fold the log into the database. */
    g_async_queue_unref(store->spare_readers);
    RELEASE(store->writer, writer_stop);
    g_async_queue_unref(store->finished);
    ranks_free(store->ranks);
    wakeup_free(store->wakeup);
    RELEASE(store->lock, file_lock_release);
    g_free(store->folder);
    g_free(store);
}
