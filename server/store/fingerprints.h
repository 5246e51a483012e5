/* Runs' stored fingerprints, and the CopyIndex that is made from them. Private to the store. */
#pragma once

#include "likeness/copy_index.h"
#include "proto/ids.h"
#include "store/db.h"

void fingerprints_insert(Db *db, int64_t run, Blob *fingerprint);
/* Simulates a run, and returns what to store with it, or NULL. */
Blob *fingerprints_take(const Run *run, const PlayerKey *key);
/* Fills the empty table from every stored run, after a migration. */
void fingerprints_rebuild(Db *db);

/* Tells the index of each thief: a banned player who has a removed run. */
void fingerprints_load_thieves(Db *db, CopyIndex *index);
/* That, who has merged into whom, and then every fingerprint, oldest first. */
void fingerprints_load(Db *db, CopyIndex *index);
