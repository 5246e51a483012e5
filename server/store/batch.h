/* The writes that share one transaction. Private to the store. */
#pragma once

#include "rank/ranks.h"
#include "store/db.h"
#include "store/moderation.h"

typedef struct {
    Db *db;
    GArray *changes; /* RankChanges, for the ladders once the transaction is committed */
    uint64_t runs_stored;
    bool must_clear_log; /* it deletes something of which the log may keep no trace */
    bool erased_a_player;
} Batch;

/* Where a submission's player stands on one board; a board of 0 is none. */
typedef struct {
    int64_t board;
    Rung best;
} Standing;

/* Sets all of the submission's answers but ranks and totals. */
void batch_submit(Batch *batch, StoreSubmission *submission, Standing standings[STORE_BOARDS]);
void batch_save_draft(Batch *batch, StoreSubmission *draft);
/* Submits every draft. */
void batch_recover_drafts(Batch *batch);
/* Makes the forms of all names again, unless they are of this names_forms_version(). */
void batch_update_name_forms(Batch *batch);

/* False if the act is refused. A failure of the database is in the batch's Db. */
bool batch_moderate(Batch *batch, StoreAct *act, Error **error);
