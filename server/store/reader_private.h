/* A reader's insides, and how its queries turn entries into rows. Private to the store. */
#pragma once

#include "store/boards.h"
#include "store/reader.h"

struct StoreReader {
    Db *db;
    RankCache *ranks;
    bool owns_ranks;
};

/* With `ranks` NULL, it loads rankings of its own, which no writer keeps up to date. */
StoreReader *reader_open(const char *folder, RankCache *ranks, Error **error);

/* Where the page that a query asks for starts, among `total` rows. */
uint32_t reader_page_offset(const StorePageQuery *query, uint32_t own_rank, uint32_t total);
/* False if a moderator has taken the run since the ranking was read. */
bool reader_fill_row(Db *db, const StoreBoard *board, int64_t run, uint32_t rank, StoreRow *row);

typedef enum {
    ROWS_PLAIN = 0,
    ROWS_RANKED = 1, /* rank each row that is its player's best */
    ROWS_HIDDEN = 2  /* keep removed runs and banned players */
} RowFlags;

/* StoreRows from a query that starts with this. NULL if the database fails. */
#define SELECT_ENTRIES                                                                             \
    "SELECT " BOARD_COLUMNS                                                                        \
    ", player, sort, run FROM entries CROSS JOIN boards ON boards.id = board "
/* A condition for such a query: the entry is its player's best on its board. */
#define IS_BEST                                                                                    \
    "run = (SELECT run FROM entries AS own WHERE own.player = entries.player "                     \
    "AND own.board = entries.board AND NOT own.hidden ORDER BY sort, run LIMIT 1) "
/* An order for the entries of one run: a daily's first, and events' last. */
#define BOARDS_OF_RUN "boards.name NOT GLOB 'daily:*', boards.name GLOB 'event:*', boards.id"
/* Another: it is not on the open board of a tower whose daily or week has the same run. */
#define IS_NO_REPEAT(kinds)                                                                        \
    "NOT EXISTS (SELECT 1 FROM boards AS other CROSS JOIN entries AS same ON same.player = "       \
    "entries.player AND same.board = other.id AND same.sort = entries.sort AND same.run = "        \
    "entries.run WHERE other.course = boards.name AND (" kinds ")) "
#define OTHER_IS_DAILY "other.name GLOB 'daily:*'"
#define OTHER_RECURS OTHER_IS_DAILY " OR other.name GLOB 'event:week-2[0-9][0-9][0-9]-[01]*'"
GArray *reader_rows(StoreReader *reader, RowFlags flags, const char *sql, const DbValue *args,
                    Error **error);
