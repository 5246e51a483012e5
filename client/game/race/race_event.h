/* What an event adds to a race. A run counts for an event by its course and its time, however the
 * player came to it, so this only tells the player what the server will do, or has done. */
#pragma once

#include "game/race/race_summary.h"

/* Whether the race is for an event that is open, and counts only live play. */
bool race_event_is_live(const Race *race);

/* The verdict with the event's rank, if the race is for that event, in place of the open board's.
 */
Verdict race_event_rank_verdict(const Race *race, Verdict verdict);
bool race_event_has_counted(const Race *race);

/* These have no text where no event comes into it. The second is for a run with its verdict. */
SummaryLine race_event_badge(const Race *race);
SummaryLine race_event_summary(const Race *race);
