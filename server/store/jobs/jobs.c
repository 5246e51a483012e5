#include "store/jobs/jobs.h"

#include "os/wakeup.h"

bool job_post(Store *store, const StoreJob *job, size_t size) {
    JobCount *pending = job->read ? &store->reads : &store->writes;
    /* One job always fits, however large. */
    if (pending->jobs >= store->options.queue_jobs ||
        (pending->jobs > 0 && pending->bytes + job->bytes > store->options.queue_bytes)) {
        return false;
    }
    pending->jobs++;
    pending->bytes += job->bytes;
    StoreJob *copy = g_memdup2(job, size);
    copy->store = store;
    copy->pending = pending;
    if (copy->read) {
        g_thread_pool_push(store->reading, copy, NULL);
    } else {
        job_write(copy);
    }
    return true;
}

void job_write(StoreJob *job) {
    writer_post(job->store->writer, &job->write);
}

void job_finish(StoreJob *job) {
    Store *store = job->store;
    g_async_queue_push(store->finished, job);
    if (!atomic_exchange(&store->signalled, true)) {
        wakeup_signal(store->wakeup);
    }
}

void job_run_read(void *data, void *context) {
    StoreJob *job = data;
    Store *store = context;
    StoreReader *reader = g_async_queue_pop(store->spare_readers);
    store_reader_check(reader, NULL); /* an earlier job's failure is not this one's */
    job->read(job, reader);
    g_async_queue_push_front(store->spare_readers, reader);
}

typedef struct {
    StoreJob job;
    StoreNews news;
} NewsJob;

static void tell_watchers(void *data) {
    const NewsJob *job = data;
    const GArray *watches = job->job.store->watches;
    for (guint i = 0; i < watches->len; i++) {
        const StoreWatch *watch = &g_array_index(watches, StoreWatch, i);
        watch->watcher(&job->news, watch->data);
    }
}

void job_post_news(const StoreNews *news, void *data) {
    Store *store = data;
    store->acts += news->kind == STORE_NEWS_EVENTS || news->kind == STORE_NEWS_MISSED;
    NewsJob *job = g_new(NewsJob, 1);
    *job = (NewsJob){{.done = tell_watchers, .data = job, .store = store}, *news};
    job_finish(&job->job);
}

void store_watch(Store *store, StoreWatcher *watcher, void *data) {
    g_array_append_vals(store->watches, &(StoreWatch){watcher, data}, 1);
}

void store_unwatch(Store *store, void *data) {
    for (guint i = store->watches->len; i-- > 0;) {
        if (g_array_index(store->watches, StoreWatch, i).data == data) {
            g_array_remove_index(store->watches, i);
        }
    }
}

static void job_call_back(StoreJob *job) {
    if (job->pending) {
        job->pending->jobs--;
        job->pending->bytes -= job->bytes;
    }
    job->done(job->data);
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
}

void store_drain(Store *store) {
    store_dispatch(store);
    while (store->reads.jobs + store->writes.jobs > 0) {
        job_call_back(g_async_queue_pop(store->finished));
    }
}
