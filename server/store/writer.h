/* The one thread that writes: it gathers writes into transactions, keeps the rankings in step with
 * what is committed, and keeps SQLite's log short. Private to the store. */
#pragma once

#include "store/batch.h"

/* The first member of a larger struct. Both functions are called on the writer's thread. */
typedef struct StoreWrite StoreWrite;
struct StoreWrite {
    /* May be called again, if its transaction is rolled back. */
    void (*apply)(StoreWrite *write, WriteBatch *batch);
    /* `failure` is NULL if the write is durable. Otherwise nothing of it was kept. */
    void (*finish)(StoreWrite *write, const Error *failure);
    bool uses_reserve; /* it cannot wait for a full disk to be cleared */
};

typedef struct StoreWriter StoreWriter;

/* Opens the folder's database, and borrows the ranks. Returns once the database has caught up with
 * this server's names, levels and leftover drafts, or that has failed and will come before any
 * other write. The options have no zeros in place of defaults. */
StoreWriter *writer_start(const char *folder, RankCache *ranks, const StoreOptions *options,
                          Error **error);
/* Finishes the writes that are waiting. */
void writer_stop(StoreWriter *writer);

/* Any thread. */
void writer_post(StoreWriter *writer, StoreWrite *write);
/* These two wait for the commit, and may use the reserve. */
bool writer_run(StoreWriter *writer, BatchChange *change, void *data, Error **error);
bool writer_moderate(StoreWriter *writer, StoreAct *act, Error **error);
void writer_report(StoreWriter *writer, StoreHealth *health);
