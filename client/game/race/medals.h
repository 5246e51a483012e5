/* The bots' runs on each course: those that set its medals, and those that keep a player company.
 * Each kind is played once, in a background job. */
#pragma once

#include "bot/bot.h"
#include "game/platform.h"
#include "view/widgets.h"

typedef struct {
    Run *runs[MEDAL_COUNT];
} Medals;

enum {
    COMPANY_BOTS = 2 * BOT_MAX_SKILL
};

typedef struct MedalCache MedalCache;

MedalCache *medal_cache_new(const GamePlatform *platform);
/* NULL until they are ready. Asking sets the bots to work. Valid as long as the cache. */
const Medals *medal_cache_find(MedalCache *cache, Course *course);
/* Likewise: COMPANY_BOTS runs on a tower, of every skill. */
Run *const *medal_cache_find_company(MedalCache *cache, Course *course);
void medal_cache_handle(MedalCache *cache, const PlatformEvent *event);
void medal_cache_free(MedalCache *cache);

/* How many of the medals a run earns, from bronze up, by doing at least as well. It may be NULL. */
unsigned medals_earned(const Medals *medals, const Run *run);
Icon medals_icon(unsigned earned);
/* "Bronze". */
const char *medal_title(Medal medal);
