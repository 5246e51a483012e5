/* Places and draws a menu's entries, as a panel that suits the canvas.
 *
 * A page is a title, one or two columns that scroll if they must, and buttons. On a compact canvas
 * its entries are large enough for a finger, and the way back is in the title bar. Widths of text
 * are only estimated, so an entry is in the same place whatever the platform's fonts. */
#pragma once

#include "game/ui/menu.h"

typedef struct {
    float width;  /* where there is room */
    float height; /* the least, on a canvas that is not compact */
    bool bare;    /* it has no panel and no title */
} PageShape;

/* Gives a rect to each entry that has none. */
void page_place(Menu *menu, PageShape shape);
/* Where messages may go, from the bottom up, and hide none of its buttons. */
Rect page_message_room(const Menu *menu);
void page_draw_panel(const Menu *menu, DrawList *list);
/* Also for a screen that has placed them itself. Without `controls`, for under a dialog, it draws
 * only what is there to be read. */
void page_draw_entries(const Menu *menu, DrawList *list, bool controls);
