/* The one thread that writes: it gathers writes into transactions, keeps the ladders in step with
 * what is committed, and keeps SQLite's log short. Private to the store. */
#pragma once

#include "store/batch.h"

/* The first member of a larger struct. Both functions are called on the writer's thread. */
typedef struct Write Write;
struct Write {
    void (*apply)(Write *write, Batch *batch);
    /* `failure` is NULL if the write is durable. Otherwise nothing of it was kept. */
    void (*finish)(Write *write, const Error *failure);
};

typedef struct Writer Writer;

/* Takes the Db, and borrows the ranks. Returns once leftover drafts are on their boards, or that
 * has failed and will be tried again. The options have no zeros in place of defaults. */
Writer *writer_start(Db *db, Ranks *ranks, const StoreOptions *options);
/* Finishes the writes that are waiting. */
void writer_stop(Writer *writer);

/* Any thread. */
void writer_post(Writer *writer, Write *write);
/* Waits for the commit. */
bool writer_moderate(Writer *writer, StoreAct *act, Error **error);
void writer_report(Writer *writer, StoreHealth *health);
