/* The writes that share one transaction. Private to the store. */
#pragma once

#include "database/db.h"
#include "store/event_changes.h"
#include "store/moderation.h"
#include "store/sync/changes.h"

typedef struct {
    Db *db;
    int64_t server; /* this one's id */
    Changes *changes;
    GHashTable *boards; /* by name, the rows that batch_submit() holds; it frees keys and values */
    uint64_t runs_stored;
    bool erases; /* data, which must not linger in SQLite's log */
    bool erased_a_player;
} WriteBatch;

/* The best of a submission's player on one board; a board of 0 is none. */
typedef struct {
    int64_t board;
    RankKey best;
} BoardBest;

/* Sets all of the submission's answers but ranks and totals. */
void batch_submit(WriteBatch *batch, StoreSubmission *submission, BoardBest bests[STORE_BOARDS]);
void batch_read_for_submission(Db *db, const StoreSubmission *submission);
/* Must follow submissions, before any write that does not read ahead, and before the commit. */
void batch_save_boards(WriteBatch *batch);

/* A change that may be refused, which is false. A failure of the database is in the batch's Db. It
 * is called again if its transaction is rolled back. */
typedef bool BatchChange(WriteBatch *batch, void *data, Error **error);

BatchChange batch_moderate;     /* of a StoreAct */
BatchChange batch_end_ban;      /* of a StoreAct */
BatchChange batch_report;       /* of a StoreNewReport */
BatchChange batch_change_event; /* of a StoreEventChange */
BatchChange batch_serve_levels; /* of their boards' names, and then NULL */
