/* The rankings that are in memory, shared between threads. A ranking is loaded on first use, and
 * dropped when nobody has used it for a while. Loading holds up only those who want that board. */
#pragma once

#include "rank/ranking.h"

typedef struct RankCache RankCache;

RankCache *rank_cache_new(void);
void rank_cache_free(RankCache *cache);
DEFINE_AUTO(RankCache, rank_cache_free)

/* Returns NULL on failure. It must see every change passed to rank_cache_change() so far. */
typedef Ranking *RankingLoader(int64_t board, void *data);

/* Returns the board's ranking, for a moment's use until rank_cache_unlock(). Returns NULL,
 * unlocked, if `load` fails, or if that is NULL and the board is not in memory. */
const Ranking *rank_cache_lock(RankCache *cache, int64_t board, RankingLoader *load, void *data);
void rank_cache_unlock(RankCache *cache);

/* A player's best on a board was one key and is now another. Either may be no row. */
typedef struct {
    int64_t board;
    RankKey from, to;
} RankChange;

/* Call it for each change once that is committed, in the order in which they were made. */
void rank_cache_change(RankCache *cache, const RankChange *change);
/* Drops every ranking, those being loaded too. */
void rank_cache_clear(RankCache *cache);

/* Ages every ranking by one, and drops those unused for more than `max_age` calls. */
void rank_cache_age(RankCache *cache, unsigned max_age);

typedef struct {
    size_t boards, bytes;
} RankCacheUsage;

/* As of the last rank_cache_age(). Takes no lock. */
RankCacheUsage rank_cache_usage(RankCache *cache);
