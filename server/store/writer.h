/* The one thread that writes: it gathers writes into transactions, keeps the ladders in step with
 * what is committed, and keeps SQLite's log short. Private to the store. */
#pragma once

#include "store/batch.h"

/* The first member of a larger struct. Both functions are called on the writer's thread. */
typedef struct Write Write;
struct Write {
    /* May be called again, if its transaction is rolled back. */
    void (*apply)(Write *write, Batch *batch);
    /* `failure` is NULL if the write is durable. Otherwise nothing of it was kept. */
    void (*finish)(Write *write, const Error *failure);
    bool uses_reserve; /* it cannot wait for a full disk to be cleared */
};

typedef struct Writer Writer;

/* Opens the folder's database, and borrows the ranks. Returns once the database has caught up with
 * this server's names, levels and leftover drafts, or that has failed and will come before any
 * other write. The options have no zeros in place of defaults. */
Writer *writer_start(const char *folder, Ranks *ranks, const StoreOptions *options, Error **error);
/* Finishes the writes that are waiting. */
void writer_stop(Writer *writer);

/* Any thread. */
void writer_post(Writer *writer, Write *write);
/* Waits for the commit. */
bool writer_moderate(Writer *writer, StoreAct *act, Error **error);
void writer_report(Writer *writer, StoreHealth *health);
