/* The boards table, and the entries from which their rankings are made. Private to the store. */
#pragma once

#include "rank/rank_cache.h"
#include "store/db.h"
#include "store/records.h"

/* Reads a row that starts with these columns, and returns its id. */
#define BOARD_COLUMNS "boards.id, boards.name, mode, total"
int64_t boards_read(const DbQuery *query, StoreBoard *board);

/* Returns 0 if there is no such board. */
int64_t boards_find(Db *db, const char *name, StoreBoard *board);

/* The player's best entry that is not hidden, or no row. */
RankKey boards_best(Db *db, int64_t board, int64_t player);
/* The same on each board that they have played, as the `from` of a RankChange. */
GArray *boards_list_bests(Db *db, int64_t player);

/* Replaces the list of served levels. `boards` ends with NULL. */
void boards_set_served_levels(Db *db, char *const *boards);

/* A RankingLoader, whose data is a Db that is in no transaction. */
Ranking *boards_load_ranking(int64_t board, void *data);

/* Finds a key's rank and the board's total, loading the ranking through `db` if need be. With `db`
 * NULL, false means that the ranking is not in memory. No row has the rank 0. */
bool boards_rank(RankCache *ranks, Db *db, int64_t board, RankKey rank_key, uint32_t *rank,
                 uint32_t *total);
