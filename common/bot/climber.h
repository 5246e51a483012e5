/* The bot for endless climbs. It imagines a few leaps, picks the one that promises most when done
 * as sloppily as it tends to do things, and then does it sloppily. */
#pragma once

#include "bot/bot.h"

Run *climber_play(Course *course, BotStyle style);
