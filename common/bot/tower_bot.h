/* The bot for towers. Before each jump it simulates a few plans, picks the one that goes best with
 * its usual errors of timing, and then carries that out with such errors. Any thread. */
#pragma once

#include "bot/bot.h"

/* The run has no label. */
Run *tower_bot_play(Course *course, BotStyle style);
