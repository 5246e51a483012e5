/* The game in a browser's tab, as game.js drives it. Places and sizes are in CSS pixels. */
#pragma once

#include "browser/platform.h"

#pragma GCC visibility push(default)

typedef struct Tab Tab;

/* It lasts as long as the page, and borrows the platform. The next five are from the page's
 * address, and each may be NULL. The rest is the linked ghost's name and content, if it came with
 * the page. */
Tab *tab_new(BrowserPlatform *platform, const char *course, const char *ghost, const char *room,
             const char *watch, const char *invite, const char *player, const uint8_t *content,
             size_t size);

/* A Display, of which the last four are its unsafe edges. */
void tab_set_display(Tab *tab, float width, float height, bool touch, float top, float right,
                     float bottom, float left);

/* An AppEvent, whose kind is named as in "pad_button". `source` is its pad or finger, and `code`
 * its key or button. */
void tab_input(Tab *tab, const char *kind, int32_t source, uint16_t code, bool down, float x,
               float y, const char *text);

/* Updates the game, and passes its AppFrame to the page. */
void tab_update(Tab *tab);
void tab_paint(Tab *tab);

#pragma GCC visibility pop
