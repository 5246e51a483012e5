/* Queries about boards, players and runs, for threads that may wait for the disk.
 *
 * A reader serves one thread at a time. Any number work beside each other and the writer. Removed
 * runs and banned players do not exist here. A missing thing is ERROR_NOT_FOUND, and lists are
 * GArrays that the caller unrefs. */
#pragma once

#include "store/records.h"

#include <glib.h>

typedef struct Store Store;
typedef struct StoreReader StoreReader;

StoreReader *store_reader_new(Store *store, Error **error);
void store_reader_free(StoreReader *reader);
DEFINE_AUTO(StoreReader, store_reader_free)

/* False if any query has failed since the last call, whatever was made of that: it may have passed
 * for "no such player". Any `error` is then replaced. store_read() starts afresh for each job. */
bool store_reader_check(StoreReader *reader, Error **error);

typedef struct {
    const char *board;
    uint32_t offset, limit;
    const PlayerKey *key; /* of a player whose own row is wanted too, or NULL */
    bool around; /* centre the page on that player; if they have no row, end it at the last */
} StorePageQuery;

typedef struct {
    uint32_t total;
    GArray *rows; /* StoreRow, by rank */
    StoreRow own; /* its rank is 0 if there is none */
} StorePage;

/* A board that nobody is on gives an empty page. The first use of a board loads its ranks. */
bool store_page(StoreReader *reader, const StorePageQuery *query, StorePage *page, Error **error);
void store_page_clear(StorePage *page);
DEFINE_AUTO_CLEAR(StorePage, store_page_clear)

/* The ranked StoreRows of players whose name matches `text`, as names_match_search() has it. */
GArray *store_search(StoreReader *reader, const char *board, const char *text, uint32_t limit,
                     Error **error);

/* The same for StorePlayers, on any board or none. */
GArray *store_search_players(StoreReader *reader, const char *text, uint32_t limit, Error **error);

/* The board that a person means by a course such as "rush:banana" or "daily". A bare level name
 * means the map that the server serves, or else the newest board of that name. A board that can be
 * played is found even if it is empty. */
bool store_find_board(StoreReader *reader, const char *text, int32_t today, StoreBoard *board,
                      Error **error);
/* StoreBoards that somebody is on, the most recently played first. The open board of a daily's
 * or a week's tower is left out, as are its rows in the lists below that it would only repeat. */
GArray *store_boards(StoreReader *reader, uint32_t offset, uint32_t limit, Error **error);

/* The run, labelled with its player's present name. */
Run *store_ghost(StoreReader *reader, const RunId *id, Error **error);
/* A ranked StoreRow for each board that the run stands on, a daily's first, and events' last. */
GArray *store_run_rows(StoreReader *reader, const RunId *id, Error **error);

/* Finds a player by name, case and look-alikes aside. */
bool store_player(StoreReader *reader, const char *name, StorePlayer *player, Error **error);
/* The ranked StoreRow of the player's best on each board, newest first. */
GArray *store_bests(StoreReader *reader, const PlayerKey *key, uint32_t offset, uint32_t limit,
                    Error **error);
/* The player's last `limit` StoreRows on a board, without ranks, oldest first. */
GArray *store_progress(StoreReader *reader, const PlayerKey *key, const char *board, uint32_t limit,
                       Error **error);

/* Ranked StoreRows that have led their board, newest first. */
GArray *store_recent_records(StoreReader *reader, uint32_t limit, Error **error);
/* The StoreRow that led the board until this one came, or none. */
GArray *store_previous_record(StoreReader *reader, const StoreRow *record, Error **error);

/* Gives the name of each daily board, with the id of the course that its runs are on. */
typedef void StoreDailyVisitor(const char *board, const char *course, void *data);
bool store_each_daily(StoreReader *reader, StoreDailyVisitor *visit, void *data, Error **error);
