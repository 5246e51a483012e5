/* What became of a finished run, in words. The text lasts as app_format()'s does. */
#pragma once

#include "game/app/race.h"

typedef struct {
    Icon icon;
    Color color;
    const char *text;
} Remark;

/* How it ended: "The tide got you". */
const char *outcome_headline(const Race *race);
/* Where the run stands with the server. */
Remark outcome_verdict(const Race *race);
/* True if it was refused only for being on a map of the player's own, which is no bad news. */
bool outcome_has_no_board(const Verdict *verdict);
/* The verdict that has the player's rank on the contest's board, or NULL. */
const Verdict *outcome_ranking(const Race *race);
/* The nearest thing still to beat. Its text may be NULL. */
Remark outcome_next_goal(const Race *race, const Run *best);
