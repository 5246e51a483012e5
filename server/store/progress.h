/* A player's look and the days of their streak. Private to the store. */
#pragma once

#include "database/db.h"
#include "store/store.h"

/* Merges what is stored into the request. True if that differs from what is stored. */
bool progress_merge(Db *db, StoreProgress *progress);
void progress_save(Db *db, StoreProgress *progress);
