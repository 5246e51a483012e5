/* The bots' runs on each course: those that set its medals, and those that keep a player company.
 *
 * They are played in the background, a bot at a time and only while somebody keeps asking. So the
 * first comes at once, and a course that the player has left holds up no other. */
#pragma once

#include "bot/bot.h"
#include "game/platform.h"
#include "view/widgets.h"

enum {
    COMPANY_BOTS = 2 * BOT_MAX_SKILL
};

/* Those that have been played so far. */
typedef struct {
    Run *runs[COMPANY_BOTS];
    unsigned count;
    TaskId job; /* that plays the next, or 0. One that fails is not tried again */
} BotRuns;

typedef struct MedalCache MedalCache;

MedalCache *medal_cache_new(const GamePlatform *platform);
/* From bronze up to MEDAL_COUNT. A medal may get easier as later ones arrive, but never harder.
 * Ascent's diamond costs more than all the others, so it waits until `height_px`, the player's,
 * nears gold. Valid as long as the cache, and its runs until the next event. */
const BotRuns *medal_cache_find(MedalCache *cache, Course *course, int32_t height_px);
/* How many of those a run earns, from bronze up, by doing at least as well. It may be NULL. */
unsigned medal_cache_judge(MedalCache *cache, const Run *run);
/* Likewise, on a tower: up to COMPANY_BOTS, of every skill. */
const BotRuns *medal_cache_find_company(MedalCache *cache, Course *course);
void medal_cache_handle(MedalCache *cache, const PlatformEvent *event);
void medal_cache_free(MedalCache *cache);

Icon medals_icon(unsigned earned);
/* "Bronze". */
const char *medal_title(Medal medal);
