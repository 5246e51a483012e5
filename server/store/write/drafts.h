/* The drafts table: live runs in progress, each kept by the server that it is played on. Private to
 * the store. */
#pragma once

#include "store/write/batch.h"

void drafts_save(WriteBatch *batch, StoreSubmission *draft);

/* Whether a server that has died or stopped has left any. */
bool drafts_has_orphans(Db *db);
/* Submits those. */
void drafts_recover(WriteBatch *batch);
