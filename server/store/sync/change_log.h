/* Keeps this server's memory in step with a shared database. Private to the store; any thread, each
 * with its own Db.
 *
 * A transaction's Changes are one row of the table `changes`. Writers take turns, so the rows are
 * numbered in the order of their commits, with no gaps. Each also has a random token. A server
 * whose last row is gone or has another token, after a long absence or a failover that lost
 * commits, drops its ranks and starts anew. */
#pragma once

#include "database/db.h"
#include "store/sync/changes.h"

typedef struct ChangeLog ChangeLog;

typedef struct {
    int64_t id, token;
} LogPosition;

/* Starts at the present end. Failures are in the Db, here and below. */
ChangeLog *change_log_new(Db *db, ChangeTargets targets);
void change_log_free(ChangeLog *log);

/* Applies all that has been committed so far. */
void change_log_follow(ChangeLog *log, Db *db);

/* Adds a row, in a writing transaction that has followed the log. */
LogPosition change_log_append(ChangeLog *log, Db *db, const Changes *changes);
/* Applies that row after its commit, unless another thread has. */
void change_log_commit(ChangeLog *log, LogPosition position, const Changes *changes);

/* Deletes the rows that every working server has long had. */
void change_log_trim(Db *db);

/* True once after each new start: the index of copies then needs loading again. */
bool change_log_take_restart(ChangeLog *log);

/* How long ago it was last known to have everything. */
uint64_t change_log_lag_ms(ChangeLog *log);
/* Rows applied. */
uint64_t change_log_count(ChangeLog *log);
