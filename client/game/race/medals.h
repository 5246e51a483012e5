/* The bots' runs that set each course's medals. They are played on a thread of their own, once. */
#pragma once

#include "bot/bot.h"
#include "view/widgets.h"

typedef struct {
    Run *runs[MEDAL_COUNT];
} Medals;

typedef struct MedalCache MedalCache;

MedalCache *medal_cache_new(void);
/* NULL until they are ready. Asking sets the bots to work. Valid as long as the cache. */
const Medals *medal_cache_find(MedalCache *cache, Course *course);
/* True if some have become ready. */
bool medal_cache_update(MedalCache *cache);
bool medal_cache_is_busy(const MedalCache *cache);
void medal_cache_free(MedalCache *cache);

/* How many of the medals a run earns, from bronze up, by doing at least as well. It may be NULL. */
unsigned medals_earned(const Medals *medals, const Run *run);
Icon medals_icon(unsigned earned);
/* "Bronze". */
const char *medal_title(Medal medal);
