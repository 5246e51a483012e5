/* What a server's operator puts on the title screen: a featured course and a message of the day. */
#pragma once

#include "game/screens/screens.h"

bool server_has_news(const Screen *screen);
/* Adds one line of entries, or nothing if the server has neither. */
void server_news_add(Screen *screen, Menu *menu);
