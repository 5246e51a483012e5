/* The ladders that are in memory, shared between threads. A ladder is loaded on first use, and
 * dropped when nobody has used it for a while. Loading holds up only those who want that board. */
#pragma once

#include "rank/ladder.h"

typedef struct Ranks Ranks;

Ranks *ranks_new(void);
void ranks_free(Ranks *ranks);
DEFINE_AUTO(Ranks, ranks_free)

/* Returns NULL on failure. It must see every change that was told before it was called. */
typedef Ladder *LadderLoader(int64_t board, void *data);

/* Returns the board's ladder, for a moment's use until ranks_unlock(). Returns NULL, unlocked, if
 * `load` fails, or if that is NULL and the board is not in memory. */
const Ladder *ranks_lock(Ranks *ranks, int64_t board, LadderLoader *load, void *data);
void ranks_unlock(Ranks *ranks);

/* A player's best on a board was one rung and is now another. Either may be no row. */
typedef struct {
    int64_t board;
    Rung from, to;
} RankChange;

/* Tells of changes, in the order in which they were made, once a loader would see them. */
void ranks_change(Ranks *ranks, const RankChange *changes, size_t count);

/* Ages every ladder by one, and drops those unused for more than `max_age` calls. */
void ranks_age(Ranks *ranks, unsigned max_age);

typedef struct {
    size_t boards, bytes;
} RanksUsage;

/* As of the last ranks_age(). Takes no lock. */
RanksUsage ranks_usage(Ranks *ranks);
