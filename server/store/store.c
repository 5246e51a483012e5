/* Routes jobs between the loop, the reading threads and the writer. */
#include "files/course_open.h"
#include "os/file.h"
#include "os/glib_error.h"
#include "os/wakeup.h"
#include "store/devices.h"
#include "store/fingerprints.h"
#include "store/players.h"
#include "store/progress.h"
#include "store/reader_private.h"
#include "store/reports.h"
#include "store/tower_names.h"
#include "store/writer.h"

#include <stdatomic.h>

enum {
    READ_THREADS = 3,
    /* Verdicts that wait for a ranking to load have their own thread, so that reads go on. */
    RANK_THREADS = 1,
};

typedef struct {
    atomic_size_t jobs; /* posted and not yet called back; only the loop changes it */
    size_t bytes;
} JobCount;

struct Store {
    char *folder;
    StoreOptions options;
    FileLock *lock;
    int wakeup;
    RankCache *ranks;
    StoreWriter *writer;
    GThreadPool *reading, *rank_loading;
    GAsyncQueue *spare_readers; /* enough for the threads of both pools */
    GAsyncQueue *finished;
    atomic_bool signalled;
    JobCount reads, writes;
    StoreWatcher *watcher;
    StoreDone *events_watcher;
    void *watcher_data, *events_watcher_data;
    atomic_bool events_changed;
};

typedef struct StoreJob StoreJob;
struct StoreJob {
    StoreWrite write;
    void (*read)(StoreJob *job, StoreReader *reader);
    Store *store;
    JobCount *pending; /* NULL for a notice to the watcher, which nobody posted */
    size_t bytes;
    StoreDone *done;
    void *data;
    union {
        StoreRead *read_function;
        StoreDevicesRequest *devices;
        StoreProgress *progress;
        StoreEventChange *event_change;
        StoreNewReport *report;
        StoreAct *act;
        struct {
            StoreLogin *login;
            StoreLogin attempt; /* the answers that hold if it is committed */
        };
        struct {
            StoreSubmission *submission;
            BoardBest bests[STORE_BOARDS];
        };
        struct {
            StorePlayer player;
            bool erased;
        } news;
    };
};

static StoreJob *job_new(Store *store, JobCount *pending, StoreJob work, StoreDone *done,
                         void *data) {
    /* One job always fits, however large. */
    if (pending->jobs >= store->options.queue_jobs ||
        (pending->jobs > 0 && pending->bytes + work.bytes > store->options.queue_bytes)) {
        return NULL;
    }
    pending->jobs++;
    pending->bytes += work.bytes;
    work.store = store;
    work.pending = pending;
    work.done = done;
    work.data = data;
    return g_memdup2(&work, sizeof work);
}

static void job_finish(StoreJob *job) {
    Store *store = job->store;
    g_async_queue_push(store->finished, job);
    if (!atomic_exchange(&store->signalled, true)) {
        wakeup_signal(store->wakeup);
    }
}

static void job_call_back(StoreJob *job) {
    Store *store = job->store;
    if (job->pending) {
        job->pending->jobs--;
        job->pending->bytes -= job->bytes;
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
    store->signalled = false;
    /* Only those that are there now, so that the loop gets its turn. */
    for (int left = g_async_queue_length(store->finished); left > 0; left--) {
        job_call_back(g_async_queue_pop(store->finished));
    }
    if (atomic_exchange(&store->events_changed, false) && store->events_watcher) {
        store->events_watcher(store->events_watcher_data);
    }
}

void store_drain(Store *store) {
    store_dispatch(store);
    while (store->reads.jobs + store->writes.jobs > 0) {
        job_call_back(g_async_queue_pop(store->finished));
    }
}

static void run_read(void *data, void *context) {
    StoreJob *job = data;
    Store *store = context;
    StoreReader *reader = g_async_queue_pop(store->spare_readers);
    job->read(job, reader);
    g_async_queue_push_front(store->spare_readers, reader);
}

/* Starts a job of which only the work and its subject are filled in. */
static bool post_read(Store *store, StoreJob work, StoreDone *done, void *data) {
    StoreJob *job = job_new(store, &store->reads, work, done, data);
    return job && g_thread_pool_push(store->reading, job, NULL);
}

static void run_read_function(StoreJob *job, StoreReader *reader) {
    job->read_function(reader, job->data);
    job_finish(job);
}

bool store_read(Store *store, StoreRead *read, StoreDone *done, void *data) {
    return post_read(store, (StoreJob){.read = run_read_function, .read_function = read}, done,
                     data);
}

static void apply_login(StoreWrite *write, WriteBatch *batch) {
    StoreJob *job = (StoreJob *)write;
    job->attempt = *job->login;
    players_login(batch->db, &job->attempt);
}

static void finish_login(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    if (!failure) {
        *job->login = job->attempt;
    }
    job_finish(job);
}

static void read_login(StoreJob *job, StoreReader *reader) {
    if (players_login_read_only(reader->db, job->login)) {
        writer_post(job->store->writer, &job->write);
    } else {
        job_finish(job);
    }
}

bool store_login(Store *store, StoreLogin *login, StoreDone *done, void *data) {
    return post_read(store,
                     (StoreJob){{apply_login, .finish = finish_login}, read_login, .login = login},
                     done, data);
}

static void apply_devices(StoreWrite *write, WriteBatch *batch) {
    devices_change(batch, ((StoreJob *)write)->devices);
}

static void finish_devices(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    StoreDevicesRequest *request = job->devices;
    CopyIndex *copies = job->store->options.copies;
    if (failure) {
        request->status = STORE_DEVICES_RETRY;
    } else if (copies && request->status == STORE_DEVICES_OK) {
        copy_index_merge(copies, request->asker.player.key.bytes, request->player.key.bytes);
    }
    job_finish(job);
}

static void read_devices(StoreJob *job, StoreReader *reader) {
    if (devices_answer_read_only(reader->db, job->devices)) {
        job_finish(job);
    } else {
        writer_post(job->store->writer, &job->write);
    }
}

bool store_manage_devices(Store *store, StoreDevicesRequest *request, StoreDone *done, void *data) {
    StoreJob job = {{apply_devices, .finish = finish_devices}, read_devices, .devices = request};
    return post_read(store, job, done, data);
}

static void apply_progress(StoreWrite *write, WriteBatch *batch) {
    progress_save(batch->db, ((StoreJob *)write)->progress);
}

static void finish_progress(StoreWrite *write, const Error *failure) {
    ((StoreJob *)write)->progress->failed = failure != NULL;
    job_finish((StoreJob *)write);
}

static void read_progress(StoreJob *job, StoreReader *reader) {
    bool has_changed = progress_merge(reader->db, job->progress);
    job->progress->failed = !db_check(reader->db, NULL);
    if (has_changed) {
        writer_post(job->store->writer, &job->write);
    } else {
        job_finish(job);
    }
}

bool store_merge_progress(Store *store, StoreProgress *progress, StoreDone *done, void *data) {
    StoreJob job = {
        {apply_progress, .finish = finish_progress}, read_progress, .progress = progress};
    return post_read(store, job, done, data);
}

typedef struct {
    StoreWrite write;
    char board[COURSE_NAME_SIZE];
    char word[NAME_SIZE];
} WordWrite;

static void apply_word(StoreWrite *write, WriteBatch *batch) {
    const WordWrite *told = (WordWrite *)write;
    db_run(batch->db, "UPDATE boards SET word = ? WHERE name = ? AND word IS NULL",
           DB_ARGS(db_text(told->word), db_text(told->board)));
}

static void finish_word(StoreWrite *write, const Error *failure G_GNUC_UNUSED) {
    g_free(write);
}

void store_keep_tower_word(Store *store, const char *course) {
    WordWrite told = {.write = {apply_word, .finish = finish_word}};
    AUTO(Course) tower =
        tower_word_of(course, told.word) ? course_open(course, NULL, NULL, NULL) : NULL;
    if (tower) {
        g_strlcpy(told.board, tower->id, sizeof told.board);
        writer_post(store->writer, g_memdup2(&told, sizeof told));
    }
}

/* With `db` NULL, false means that a ranking has to be loaded first. */
static bool rank_results(StoreJob *job, Db *db) {
    bool ranked = true;
    for (int i = 0; i < STORE_BOARDS; i++) {
        const BoardBest *own = &job->bests[i];
        StoreBoardResult *result = &job->submission->results[i];
        ranked &= !own->board || boards_rank(job->store->ranks, db, own->board, own->best,
                                             &result->rank, &result->total);
    }
    return ranked;
}

static void load_and_rank(StoreJob *job, StoreReader *reader) {
    AUTO(Error) error = NULL;
    rank_results(job, reader->db);
    if (!db_check(reader->db, &error)) {
        g_warning("cannot read a board: %s", error->message);
    }
    job_finish(job);
}

static void reset_answers(StoreJob *job) {
    StoreSubmission *submission = job->submission;
    submission->status = STORE_RETRY;
    submission->stored_bytes = 0;
    submission->results[STORE_EVENT].board[0] = '\0';
    for (int i = 0; i < STORE_BOARDS; i++) {
        StoreBoardResult *result = &submission->results[i];
        result->status = STORE_RETRY;
        result->started_board = false;
        result->rank = result->total = 0;
        job->bests[i] = (BoardBest){0};
    }
}

static void apply_submission(StoreWrite *write, WriteBatch *batch) {
    StoreJob *job = (StoreJob *)write;
    reset_answers(job);
    batch_submit(batch, job->submission, job->bests);
}

static void apply_draft(StoreWrite *write, WriteBatch *batch) {
    batch_save_draft(batch, ((StoreJob *)write)->submission);
}

static void finish_submission(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    if (failure) {
        reset_answers(job);
    } else if (!rank_results(job, NULL)) {
        job->read = load_and_rank;
        g_thread_pool_push(job->store->rank_loading, job, NULL);
        return;
    }
    job_finish(job);
}

static bool post_run(Store *store, void (*apply)(StoreWrite *, WriteBatch *),
                     StoreSubmission *submission, StoreDone *done, void *data) {
    StoreJob work = {{apply, finish_submission, .uses_reserve = submission->draft != 0},
                     .bytes = submission->run->bytes->size,
                     .submission = submission};
    StoreJob *job = job_new(store, &store->writes, work, done, data);
    if (!job) {
        return false;
    }
    reset_answers(job);
    writer_post(store->writer, &job->write);
    return true;
}

bool store_submit(Store *store, StoreSubmission *submission, StoreDone *done, void *data) {
    return post_run(store, apply_submission, submission, done, data);
}

bool store_save_draft(Store *store, StoreSubmission *draft, StoreDone *done, void *data) {
    return post_run(store, apply_draft, draft, done, data);
}

bool store_write(Store *store, BatchChange *change, void *data, Error **error) {
    return writer_run(store->writer, change, data, error);
}

static bool serve_levels(WriteBatch *batch, void *boards, Error **error G_GNUC_UNUSED) {
    boards_set_served_levels(batch->db, boards);
    return true;
}

static void note_events_changed(Store *store) {
    store->events_changed = true;
    wakeup_signal(store->wakeup);
}

bool store_serve_levels(Store *store, char **boards, Error **error) {
    bool is_done = store_write(store, serve_levels, boards, error);
    note_events_changed(store); /* one may have followed a renamed map */
    return is_done;
}

bool store_change_event(Store *store, StoreEventChange *change, Error **error) {
    bool is_done = writer_run(store->writer, batch_change_event, change, error);
    note_events_changed(store);
    return is_done;
}

static bool post_write(Store *store, StoreJob work, StoreDone *done, void *data) {
    StoreJob *job = job_new(store, &store->writes, work, done, data);
    if (job) {
        writer_post(store->writer, &job->write);
    }
    return job != NULL;
}

static void apply_event_change(StoreWrite *write, WriteBatch *batch) {
    batch_change_event(batch, ((StoreJob *)write)->event_change, NULL);
}

static void finish_event_change(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    job->event_change->changed &= !failure;
    job_finish(job);
}

bool store_post_event_change(Store *store, StoreEventChange *change, StoreDone *done, void *data) {
    StoreJob work = {{apply_event_change, finish_event_change, .uses_reserve = true},
                     .event_change = change};
    return post_write(store, work, done, data);
}

static void apply_report(StoreWrite *write, WriteBatch *batch) {
    StoreNewReport *report = ((StoreJob *)write)->report;
    error_clear(&report->error);
    batch_report(batch, report, &report->error);
}

static void finish_report(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    if (failure) {
        error_clear(&job->report->error);
        error_put(&job->report->error, ERROR_IO, "%s", failure->message);
    }
    job_finish(job);
}

bool store_report(Store *store, StoreNewReport *report, StoreDone *done, void *data) {
    return post_write(store, (StoreJob){{apply_report, .finish = finish_report}, .report = report},
                      done, data);
}

static void apply_ban_end(StoreWrite *write, WriteBatch *batch) {
    batch_end_ban(batch, ((StoreJob *)write)->act, NULL);
}

static void finish_ban_end(StoreWrite *write, const Error *failure) {
    StoreJob *job = (StoreJob *)write;
    Store *store = job->store;
    job->act->changed &= !failure;
    if (job->act->changed && store->options.copies) {
        copy_index_forfeit(store->options.copies, job->act->player.key.bytes, 0);
    }
    note_events_changed(store);
    job_finish(job);
}

bool store_end_ban(Store *store, StoreAct *act, StoreDone *done, void *data) {
    StoreJob work = {{apply_ban_end, finish_ban_end, .uses_reserve = true}, .act = act};
    return post_write(store, work, done, data);
}

void store_watch_events(Store *store, StoreDone *watcher, void *data) {
    store->events_watcher = watcher;
    store->events_watcher_data = data;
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
    note_events_changed(store);
    if (act->changed && !store_act_is_on_run(act->kind)) {
        StoreJob *job = g_new(StoreJob, 1);
        *job = (StoreJob){.store = store, .news = {act->player, act->kind == ACT_ERASE}};
        job_finish(job);
    }
    if (store->options.copies) {
        copy_index_forfeit(store->options.copies, act->player.key.bytes, 0);
        if (act->kind == ACT_ERASE) {
            copy_index_forget(store->options.copies, act->player.key.bytes);
        }
    }
    return load_copies(store, fingerprints_load_thieves, error);
}

void store_watch(Store *store, StoreWatcher *watcher, void *data) {
    store->watcher = watcher;
    store->watcher_data = data;
}

StoreHealth store_health(Store *store) {
    RankCacheUsage usage = rank_cache_usage(store->ranks);
    StoreHealth health = {.queued_writes = store->writes.jobs,
                          .queued_reads = store->reads.jobs,
                          .boards_in_memory = usage.boards,
                          .rank_bytes = usage.bytes};
    writer_report(store->writer, &health);
    return health;
}

StoreReader *store_reader_new(Store *store, Error **error) {
    return reader_open(store->folder, store->ranks, error);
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
    store->rank_loading =
        store->reading ? g_thread_pool_new(run_read, store, RANK_THREADS, true, &cause) : NULL;
    error_from_glib(error, &cause);
    return store->rank_loading && load_copies(store, fingerprints_load, error);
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
    /* Counting SQLite's memory would have all its threads share a lock on each allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    AUTO(Store) store = g_new0(Store, 1);
    store->folder = g_strdup(folder);
    store->options = with_defaults(options);
    store->ranks = rank_cache_new();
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
    store->events_watcher = NULL;
    store_drain(store);
    RELEASE(store->reading, stop_pool);
    RELEASE(store->rank_loading, stop_pool);
    /* The writer closes last, as only it can fold the log into the database. */
    g_async_queue_unref(store->spare_readers);
    RELEASE(store->writer, writer_stop);
    g_async_queue_unref(store->finished);
    rank_cache_free(store->ranks);
    wakeup_free(store->wakeup);
    RELEASE(store->lock, file_lock_release);
    g_free(store->folder);
    g_free(store);
}
