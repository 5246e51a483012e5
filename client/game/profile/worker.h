/* A thread that does slow jobs in order, so that a frame never waits for one.
 *
 * One thread owns a worker and makes all these calls. A job's data belongs to the worker's thread
 * during `work`, and to the owner again in `finish`, which frees it. */
#pragma once

#include <stdbool.h>

typedef struct Worker Worker;
typedef void (*WorkerStep)(void *data);

Worker *worker_new(void);
void worker_add(Worker *worker, WorkerStep work, WorkerStep finish, void *data);
/* Adds a job that deletes a file, if it can. */
void worker_delete_file(Worker *worker, const char *path);

/* Finishes the jobs whose work is done. True if there were any. */
bool worker_poll(Worker *worker);
bool worker_is_busy(const Worker *worker);
/* Waits for every job, and for those that finishing them adds. */
void worker_drain(Worker *worker);

/* Drains it first. */
void worker_free(Worker *worker);
