/* A player's look and the days of their streak. Private to the store. */
#pragma once

#include "store/write/batch.h"

/* Merges what is stored into the request. True if that differs from what is stored. */
bool progress_merge(Db *db, StoreProgress *progress);
void progress_save(WriteBatch *batch, StoreProgress *progress);
