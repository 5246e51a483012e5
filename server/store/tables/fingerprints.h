/* Runs' stored fingerprints, and the CopyIndex that is made from them. Private to the store. */
#pragma once

#include "database/db.h"
#include "likeness/copy_index.h"
#include "proto/ids.h"

void fingerprints_insert(Db *db, int64_t run, Blob *fingerprint);
/* Simulates a run, and returns what to store with it, or NULL. */
Blob *fingerprints_take(const Run *run, const PlayerKey *key);
/* Fills the empty table from every stored run, after a migration. */
void fingerprints_rebuild(Db *db);

/* For copy_index_forfeit(). It is 0 unless the player is a thief: banned, with a removed run. */
int64_t fingerprints_newest_heir(Db *db, int64_t player);
/* Tells the index of the thieves, of who has merged into whom, and of each fingerprint after a run,
 * oldest first. */
void fingerprints_load(Db *db, CopyIndex *index, int64_t after_run);
