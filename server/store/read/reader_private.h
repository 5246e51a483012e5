/* A reader's insides, and how its queries turn entries into rows. Private to the store. */
#pragma once

#include "store/reader.h"
#include "store/sync/change_log.h"
#include "store/tables/boards.h"

struct StoreReader {
    Db *db;
    char *folder; /* of SQLite, or NULL */
    RankCache *ranks;
    bool owns_ranks;
    ChangeLog *log; /* that keeps the ranks, on a shared database; or NULL */
};

/* With `ranks` NULL, it loads rankings of its own, which no writer keeps up to date. */
StoreReader *reader_open(const char *folder, const char *url, RankCache *ranks, Error **error);

/* Brings in the other servers' changes. An answer that has ranks starts with this. */
void reader_catch_up(StoreReader *reader);
/* As rank_cache_lock(), in no transaction. It loads the ranking if need be, given a `db`. */
const Ranking *reader_lock_ranking(StoreReader *reader, int64_t board);
/* Finds a key's rank and the board's total, loading the ranking if need be. If the reader has no
 * `db`, false means that the ranking is not in memory. No row has the rank 0. */
bool reader_rank(StoreReader *reader, int64_t board, RankKey rank_key, uint32_t *rank,
                 uint32_t *total);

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
    "AND own.board = entries.board AND own." OWN_IS_SHOWN "ORDER BY sort, run LIMIT 1) "
/* An order for the entries of one run: a daily's first, and events' last. */
#define BOARDS_OF_RUN "NOT " IS_DAILY("boards.name") ", " IS_EVENT("boards.name") ", boards.id"
/* Another: it is not on the open board of a tower whose daily or week has the same run. */
#define IS_NO_REPEAT(kinds)                                                                        \
    "NOT EXISTS (SELECT 1 FROM boards AS other CROSS JOIN entries AS same ON same.player = "       \
    "entries.player AND same.board = other.id AND same.sort = entries.sort AND same.run = "        \
    "entries.run WHERE other.course = boards.name AND (" kinds ")) "
#define OTHER_IS_DAILY IS_DAILY("other.name")
#define OTHER_RECURS                                                                               \
    OTHER_IS_DAILY "OR other.name IN (SELECT board FROM event_courses JOIN events ON id = event "  \
                   "WHERE event_courses.course = other.course AND kind = 3)"
_Static_assert(EVENT_KIND_WEEK == 3, "OTHER_RECURS names it so");
GArray *reader_rows(StoreReader *reader, RowFlags flags, const char *sql, const DbValue *args,
                    Error **error);
