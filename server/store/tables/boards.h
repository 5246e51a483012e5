/* The boards table, and the entries from which their rankings are made. Private to the store. */
#pragma once

#include "database/db.h"
#include "rank/rank_cache.h"
#include "store/records.h"

/* Reads a row that starts with these columns, and returns its id. */
#define BOARD_COLUMNS "boards.id, boards.name, mode, total"
int64_t boards_read(const DbQuery *query, StoreBoard *board);

/* Conditions on a board's name. A semicolon is the character after a colon. */
#define IS_DAILY(name) "(" name " > 'daily:' AND " name " < 'daily;') "
#define IS_EVENT(name) "(" name " > 'event:' AND " name " < 'event;') "

/* For one player's entries. Unlike `hidden = FALSE`, it leaves PostgreSQL no way to go through
 * their whole board, which would seem cheap where most boards are small. */
#define OWN_IS_SHOWN "hidden IS NOT TRUE "

int64_t boards_new_id(Db *db);

/* Returns 0 if there is no such board. */
int64_t boards_find(Db *db, const char *name, StoreBoard *board);

/* The player's best entry that is not hidden, or no row. */
RankKey boards_best(Db *db, int64_t board, int64_t player);
/* The same on each board that they have played, as the `from` of a RankChange. */
GArray *boards_list_bests(Db *db, int64_t player);

/* Replaces the list of served levels. `boards` ends with NULL. */
void boards_set_served_levels(Db *db, char *const *boards);

/* From all of its entries; NULL on failure. `db` is in no transaction. */
Ranking *boards_load_ranking(Db *db, int64_t board);
