/* What an operator may ask that players may not: removed runs and banned players are here too.
 * The rules of reader.h apply. */
#pragma once

#include "store/moderation.h"

#include <glib.h>

/* A reader for a process that has no Store, whether or not another has one. Its ranks stay as they
 * were when it first used each board. `url` is as in StoreOptions. */
StoreReader *store_reader_open(const char *folder, const char *url, Error **error);

/* Whether some process has a Store open on the folder. */
bool store_is_in_use(const char *folder);

typedef struct {
    int64_t players, banned_players, runs, removed_runs, boards, drafts;
    int64_t bytes, schema_version;
    int64_t servers; /* that are running on it, if it is shared */
} StoreTotals;

bool store_totals(StoreReader *reader, StoreTotals *totals, Error **error);

typedef struct {
    int64_t done_at;
    StoreActKind kind;
    char player[NAME_SIZE];   /* as they are called now; "" if they have been erased */
    RunId run;                /* that was removed or restored */
    char old_name[NAME_SIZE]; /* before a renaming */
    StoreActor actor;
    char moderator[NAME_SIZE]; /* with ACTOR_MODERATOR, unless they have been erased */
    char reason[BAN_REASON_SIZE];
    int64_t ends_at; /* of a ban, or 0 */
} StoreLoggedAct;

/* The last `limit` StoreLoggedActs, oldest first. */
GArray *store_acts(StoreReader *reader, uint32_t limit, Error **error);

typedef struct {
    char name[NAME_SIZE]; /* that was given up */
    int64_t merged_at;
} StoreMerge;

typedef struct {
    StorePlayer player;
    int64_t runs;
    StoreDevices devices;
    GArray *merges; /* a StoreMerge for each player who has become part of this one, oldest first */
} StorePlayerDetails;

/* Finds a player as store_player() does. Unref `merges` if it is true. */
bool store_player_details(StoreReader *reader, const char *name, StorePlayerDetails *details,
                          Error **error);

typedef struct {
    int64_t number; /* in the order of arrival, from 1 */
    bool removed, released;
    StorePlayer player;
    StoreRow row; /* without a board, mode or rank */
    Run *run;     /* NULL if its content cannot be read, and then `fault` says why */
    Error *fault;
    bool has_right_id; /* its content and its player give it */
} StoreRunDetails;

bool store_run_details(StoreReader *reader, const RunId *id, StoreRunDetails *details,
                       Error **error);
/* Replaces the details, which start as zeros, with those of the next run to have arrived. Past the
 * last run it is ERROR_NOT_FOUND. */
bool store_next_run_details(StoreReader *reader, StoreRunDetails *details, Error **error);
void store_run_details_clear(StoreRunDetails *details);
DEFINE_AUTO_CLEAR(StoreRunDetails, store_run_details_clear)

typedef enum {
    PLAYERS_ALL, /* these two in the order of joining */
    PLAYERS_BANNED,
    PLAYERS_NEWEST
} StorePlayerFilter;

typedef struct {
    StorePlayer player;
    int64_t runs;
    int64_t seen_at; /* kept to the day */
} StoreListedPlayer;

/* The StoreListedPlayers who follow the one numbered `after`, or with 0 the first. */
GArray *store_players(StoreReader *reader, StorePlayerFilter filter, int64_t after, uint32_t limit,
                      Error **error);
bool store_device_player(StoreReader *reader, const PlayerKey *device, StorePlayer *player,
                         Error **error);

typedef struct {
    StoreRow row; /* the first that store_run_rows() gives */
    bool removed;
} StoreListedRun;

/* A player's StoreListedRuns, newest first: those among their last `limit` entries on boards. */
GArray *store_player_runs(StoreReader *reader, const StorePlayer *player, uint32_t limit,
                          Error **error);

/* As store_ghost() and store_run_rows(). */
Run *store_any_ghost(StoreReader *reader, const RunId *id, Error **error);
GArray *store_all_run_rows(StoreReader *reader, const RunId *id, Error **error);

/* StoreRows, without ranks, of other players' runs on the run's boards: the `limit` whose results
 * are nearest to its own, nearest first. */
GArray *store_neighbours(StoreReader *reader, const RunId *id, uint32_t limit, Error **error);

/* Whether the run is on some board, and on each by the result that its content claims. */
bool store_check_entries(StoreReader *reader, const StoreRunDetails *details, Error **error);
/* Reads every reference, and with SQLite every page and index. A fault is ERROR_DAMAGED. */
bool store_check(StoreReader *reader, Error **error);
