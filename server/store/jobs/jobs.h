/* A store's insides, and the queues that carry jobs between the loop, the reading threads and the
 * writer. Private to the store. */
#pragma once

#include "os/file.h"
#include "store/write/writer.h"

#include <stdatomic.h>

typedef struct {
    atomic_size_t jobs; /* posted and not yet called back; only the loop changes it */
    size_t bytes;
} JobCount;

typedef struct {
    StoreWatcher *watcher;
    void *data;
} StoreWatch;

struct Store {
    char *folder, *url;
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
    GArray *watches; /* StoreWatch */
    atomic_uint_least64_t acts;
};

/* It may be the first member of a larger struct. */
typedef struct StoreJob StoreJob;
struct StoreJob {
    StoreWrite write;
    /* On a reading thread. It ends with job_finish() or job_write(). */
    void (*read)(StoreJob *job, StoreReader *reader);
    void *subject; /* the caller's struct */
    StoreDone *done;
    void *data;
    size_t bytes; /* that it counts for in the writes' queue */

    Store *store;
    JobCount *pending; /* NULL for news, which nobody posted */
};

/* Copies the job, or the struct of `size` bytes that starts with it, and has it read if it can, or
 * else written. False if that queue is full. The loop's thread. */
bool job_post(Store *store, const StoreJob *job, size_t size);

/* Waits for the commit. Any thread. */
bool store_write(Store *store, BatchChange *change, void *data, Error **error);

/* Any thread. */
void job_write(StoreJob *job);
void job_finish(StoreJob *job);

/* For the thread pools, whose data is a job, and whose context is the store. */
void job_run_read(void *data, void *context);
/* A StoreWatcher of a store, for any thread, that passes news on to the loop. */
void job_post_news(const StoreNews *news, void *data);
