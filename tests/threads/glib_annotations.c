/* Shows ThreadSanitizer the order that GLib's locks, queues and pools impose. GLib builds them on
 * futexes, which the sanitizer cannot see, so it would report all that they guard.
 *
 * In that build the linker sends our calls of each function below through its WRAP. Nothing of ours
 * is suppressed: see planted_races.c. A GLib primitive that is missing here gives false reports,
 * and never hides a true one. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>
#include <stdbool.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming):
// the linker and the sanitizer choose these names
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

#define WRAP(Result, name, ...)                                                                    \
    __typeof__(name) __real_##name, __wrap_##name;                                                 \
    Result __wrap_##name(__VA_ARGS__)

/* For a call that runs none of our code, and allocates or frees under a lock of GLib's own. */
#define UNWATCHED(call)                                                                            \
    do {                                                                                           \
        AnnotateIgnoreWritesBegin(__FILE__, __LINE__);                                             \
        call;                                                                                      \
        AnnotateIgnoreWritesEnd(__FILE__, __LINE__);                                               \
    } while (0)

/* GLib makes a lock of its own on first use, and publishes it by an atomic that cannot be seen. No
 * code of ours runs under this function. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) {
    return "race:^g_rw_lock_reader_lock$\n";
}

/* It keeps each text, for any thread that asks later. */
WRAP(const char *, g_strerror, int number) {
    const char *text = NULL;
    UNWATCHED(text = __real_g_strerror(number));
    return text;
}

WRAP(void, g_mutex_lock, GMutex *mutex) {
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *cond, GMutex *mutex) {
    __tsan_release(mutex);
    __real_g_cond_wait(cond, mutex);
    __tsan_acquire(mutex);
}

WRAP(void, g_async_queue_push, GAsyncQueue *queue, void *item) {
    __tsan_release(queue);
    UNWATCHED(__real_g_async_queue_push(queue, item));
}

WRAP(void, g_async_queue_push_front, GAsyncQueue *queue, void *item) {
    __tsan_release(queue);
    UNWATCHED(__real_g_async_queue_push_front(queue, item));
}

static void *popped(GAsyncQueue *queue, void *item) {
    if (item) {
        __tsan_acquire(queue);
    }
    return item;
}

WRAP(void *, g_async_queue_pop, GAsyncQueue *queue) {
    return popped(queue, __real_g_async_queue_pop(queue));
}

WRAP(void *, g_async_queue_try_pop, GAsyncQueue *queue) {
    return popped(queue, __real_g_async_queue_try_pop(queue));
}

WRAP(void *, g_async_queue_timeout_pop, GAsyncQueue *queue, guint64 limit_us) {
    return popped(queue, __real_g_async_queue_timeout_pop(queue, limit_us));
}

/* Whichever thread lets go last frees the queue. */
WRAP(void, g_async_queue_unref, GAsyncQueue *queue) {
    __tsan_release(queue);
    __tsan_acquire(queue);
    __real_g_async_queue_unref(queue);
}

WRAP(void, g_atomic_rc_box_release_full, void *box, GDestroyNotify clear) {
    static GMutex one_at_a_time; /* so that the last to annotate is the last to let go */
    __real_g_mutex_lock(&one_at_a_time);
    __tsan_acquire(box);
    __tsan_release(box);
    __real_g_atomic_rc_box_release_full(box, clear);
    __real_g_mutex_unlock(&one_at_a_time);
}

WRAP(void, g_thread_unref, GThread *thread) {
    UNWATCHED(__real_g_thread_unref(thread));
}

typedef struct {
    GFunc run;
    GDestroyNotify drop;
    void *context;
    bool serial;
} WatchedPool;

/* What is queued in place of a job, as a dropped one is not told its pool. */
typedef struct {
    WatchedPool *pool;
    void *job;
} WatchedJob;

static void finish_job(WatchedJob *watched, bool run) {
    __tsan_acquire(watched);
    WatchedPool *pool = watched->pool;
    if (run) {
        /* A pool with one thread at a time runs its jobs in order, though maybe on several. */
        if (pool->serial) {
            __tsan_acquire(pool);
        }
        pool->run(watched->job, pool->context);
    } else if (pool->drop) {
        pool->drop(watched->job);
    }
    g_free(watched);
    __tsan_release(pool);
}

static void run_job(void *watched, void *pool) {
    (void)pool;
    finish_job(watched, true);
}

static void drop_job(void *watched) {
    finish_job(watched, false);
}

WRAP(GThreadPool *, g_thread_pool_new_full, GFunc run, void *context, GDestroyNotify free_job,
     int threads, gboolean exclusive, GError **error) {
    WatchedPool *watched =
        g_memdup2(&(WatchedPool){run, free_job, context, threads == 1}, sizeof *watched);
    GThreadPool *pool = NULL;
    UNWATCHED(pool = __real_g_thread_pool_new_full(run_job, watched, drop_job, threads, exclusive,
                                                   error));
    return pool;
}

WRAP(GThreadPool *, g_thread_pool_new, GFunc run, void *context, int threads, gboolean exclusive,
     GError **error) {
    return __wrap_g_thread_pool_new_full(run, context, NULL, threads, exclusive, error);
}

/* A pool's own memory is freed by the last of its threads. */
static WatchedPool *watched_pool(const GThreadPool *pool) {
    WatchedPool *watched = NULL;
    UNWATCHED(watched = pool->user_data);
    return watched;
}

WRAP(gboolean, g_thread_pool_push, GThreadPool *pool, void *job, GError **error) {
    WatchedJob *watched = g_memdup2(&(WatchedJob){watched_pool(pool), job}, sizeof *watched);
    __tsan_release(watched);
    gboolean pushed = FALSE;
    UNWATCHED(pushed = __real_g_thread_pool_push(pool, watched, error));
    return pushed;
}

WRAP(void, g_thread_pool_free, GThreadPool *pool, gboolean drop_waiting, gboolean wait) {
    WatchedPool *watched = watched_pool(pool);
    UNWATCHED(__real_g_thread_pool_free(pool, drop_waiting, wait));
    if (wait) {
        __tsan_acquire(watched);
        g_free(watched);
    }
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
