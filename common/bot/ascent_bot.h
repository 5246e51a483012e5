/* The bot for ascent. At each landing it tries out leaps to the ledges that it sees, picks the one
 * that goes best with its usual errors of timing, and then makes that with such errors. The better
 * it is, the more it dares and the further it thinks ahead. Any thread. */
#pragma once

#include "bot/bot.h"

/* The run has no label. */
Run *ascent_bot_play(Course *course, BotStyle style);
