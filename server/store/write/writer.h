/* The one thread that writes: it gathers writes into transactions, and keeps memory in step with
 * what is committed, by this server or by others. Private to the store. */
#pragma once

#include "store/sync/change_log.h"
#include "store/write/batch.h"

/* The first member of a larger struct. Its functions are called on the writer's thread. */
typedef struct StoreWrite StoreWrite;
struct StoreWrite {
    /* May be called again, if its transaction is rolled back. */
    void (*apply)(StoreWrite *write, WriteBatch *batch);
    /* `failure` is NULL if the write is durable. Otherwise nothing of it was kept, unless the
     * connection to PostgreSQL was lost during the commit. */
    void (*finish)(StoreWrite *write, const Error *failure);
    bool uses_reserve; /* it cannot wait for a full disk to be cleared */
    /* May be NULL. Makes the reads that `apply` will, for db_read_ahead(). */
    void (*read_ahead)(StoreWrite *write, Db *db);
};

typedef struct StoreWriter StoreWriter;

/* Opens the database, and fills the index of copies. Returns once the database has caught up with
 * this server's names, levels and leftover drafts, or that has failed and will come before any
 * other write. The options have no zeros in place of defaults. Borrows `folder`. */
StoreWriter *writer_start(const char *folder, const StoreOptions *options, ChangeTargets targets,
                          Error **error);
/* Finishes the writes that are waiting, and saves the start cache. */
void writer_stop(StoreWriter *writer);

/* Lets a reader follow a shared database's log, and know when that database is away. */
void writer_attach_reader(StoreWriter *writer, StoreReader *reader);
/* 0 with SQLite. */
int64_t writer_server_id(const StoreWriter *writer);

/* Any thread. */
void writer_post(StoreWriter *writer, StoreWrite *write);
/* These two wait for the commit, and may use the reserve. */
bool writer_run(StoreWriter *writer, BatchChange *change, void *data, Error **error);
bool writer_moderate(StoreWriter *writer, StoreAct *act, Error **error);
void writer_report(StoreWriter *writer, StoreHealth *health);
