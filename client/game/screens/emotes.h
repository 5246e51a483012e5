/* The few fixed things that a racer can say to their room. For anyone else, both do nothing. */
#pragma once

#include "game/screens/screens.h"

/* A button for each. */
void emotes_add_line(Screen *screen, Menu *menu);
/* The keys 1 to 4, unless the player has bound them. It suits ScreenType.handle. */
bool emotes_handle(Screen *screen, const AppEvent *event);
