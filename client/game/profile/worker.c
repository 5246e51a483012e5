#include "game/profile/worker.h"

#include "base/memory.h"
#include "base/text.h"

#include <glib/gstdio.h>

struct Worker {
    GThreadPool *thread;
    GAsyncQueue *done;
    unsigned unfinished;
};

typedef struct {
    WorkerStep work, finish;
    void *data;
} Job;

static void work_on(void *item, void *done) {
    Job *job = item;
    job->work(job->data);
    g_async_queue_push(done, job);
}

static void finish_job(Worker *worker, Job *job) {
    worker->unfinished--;
    job->finish(job->data);
    free(job);
}

Worker *worker_new(void) {
    Worker *worker = memory_new(Worker, 1);
    worker->done = g_async_queue_new();
    worker->thread = g_thread_pool_new(work_on, worker->done, 1, TRUE, NULL);
    return worker;
}

void worker_add(Worker *worker, WorkerStep work, WorkerStep finish, void *data) {
    worker->unfinished++;
    g_thread_pool_push(worker->thread, memory_copy(&(Job){work, finish, data}, sizeof(Job)), NULL);
}

static void delete_file(void *path) {
    g_remove(path);
}

void worker_delete_file(Worker *worker, const char *path) {
    worker_add(worker, delete_file, free, text_copy(path));
}

bool worker_poll(Worker *worker) {
    bool any = false;
    for (Job *job; (job = g_async_queue_try_pop(worker->done)); any = true) {
        finish_job(worker, job);
    }
    return any;
}

bool worker_is_busy(const Worker *worker) {
    return worker->unfinished > 0;
}

void worker_drain(Worker *worker) {
    while (worker_is_busy(worker)) {
        finish_job(worker, g_async_queue_pop(worker->done));
    }
}

void worker_free(Worker *worker) {
    worker_drain(worker);
    g_thread_pool_free(worker->thread, FALSE, TRUE);
    g_async_queue_unref(worker->done);
    free(worker);
}
