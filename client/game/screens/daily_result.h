/* A daily's result in one line, to paste into a chat. */
#pragma once

#include "game/screens/screens.h"

/* Of the run that has just ended: "Ghostclimb daily 2027-01-02: 42.10 m, Silver, rank 3 of 20,
 * 5-day streak. " and a link to race it, or else to the tower. */
void daily_result_copy(Screen *screen);
