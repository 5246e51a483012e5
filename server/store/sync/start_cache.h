/* Large rankings and the index of copies, saved in the data folder when a server on SQLite stops,
 * so that the next start need not read every row. Private to the store.
 *
 * A file is used only if the database has its checksum, and is then brought up to date: by the runs
 * that have come since, and by the players who have been marked. So it stays good through crashes
 * and acts, and any other file is ignored. */
#pragma once

#include "database/db.h"
#include "store/sync/changes.h"

/* Saves the rankings in memory that have `min_rows`, and the index if there are as many runs. No
 * write may be under way. A failure is logged, and costs only time. */
void start_cache_save(Db *db, const char *folder, const ChangeTargets *memory, uint32_t min_rows);

/* The board's ranking as it is now, or NULL if that must be made from its entries. `db` is in no
 * transaction. */
Ranking *start_cache_load_ranking(Db *db, const char *folder, int64_t board);
/* Fills a new index. Returns the last run that it then has, or 0. */
int64_t start_cache_load_copies(Db *db, const char *folder, CopyIndex *index);

/* For any change to a player's entries but a new run. */
void start_cache_mark_player(Db *db, int64_t player);
/* For deleting runs, of which nothing may linger, and whose ids may be used again. */
void start_cache_remove(Db *db, const char *folder);
