/* Looks after SQLite's files for the writer: keeps their disk from filling, the log short, and the
 * file no larger than its rows. Private to the store; the writer's thread. */
#pragma once

#include "database/db.h"
#include "store/store.h"

typedef struct DatabaseFile DatabaseFile;

/* Opens the folder's database to write, as `*db`, which the caller closes first. */
DatabaseFile *database_file_open(const char *folder, const StoreOptions *options, Db **db,
                                 Error **error);
void database_file_close(DatabaseFile *file);

/* Whether ordinary writes may go on. */
bool database_file_check_room(DatabaseFile *file, Error **error);
/* Whether any may. */
bool database_file_check_log(const DatabaseFile *file, Error **error);

typedef bool TransactionTry(void *data, Error **error);
/* Tries a transaction again and again, with more of the reserve, while it fails for lack of room.
 */
bool database_file_use_reserve(DatabaseFile *file, TransactionTry *transact, void *data,
                               Error **error);
/* There is room to keep a daily run that starts now, on a full disk too. Any thread. */
bool database_file_has_reserve(const DatabaseFile *file);

/* After a commit that erased data, which must not linger. */
void database_file_purge(DatabaseFile *file, bool erased_a_player);
/* After each transaction: before its writes are answered, and then after. */
void database_file_shrink(DatabaseFile *file);
void database_file_checkpoint(DatabaseFile *file);
/* Every second. */
void database_file_maintain(DatabaseFile *file, bool is_writable);
