/* The bots' runs that set each course's medals. They are played on a thread of their own, once. */
#pragma once

#include "bot/bot.h"
#include "view/widgets.h"

typedef struct {
    Run *runs[MEDAL_COUNT];
} Medals;

typedef struct MedalCase MedalCase;

MedalCase *medal_case_new(void);
/* NULL until they are ready. Asking sets the bots to work. Valid as long as the case. */
const Medals *medal_case_find(MedalCase *medal_case, Course *course);
/* True if some have become ready. */
bool medal_case_update(MedalCase *medal_case);
bool medal_case_is_busy(const MedalCase *medal_case);
void medal_case_free(MedalCase *medal_case);

/* How many of the medals a run earns, from bronze up, by doing at least as well. It may be NULL. */
unsigned medals_earned(const Medals *medals, const Run *run);
Icon medals_icon(unsigned earned);
/* "Bronze". */
const char *medal_title(Medal medal);
