/* Working a page by finger, and the rules that every page keeps on every display. */
#pragma once

#include "display.h"

/* The screen on top, and its menu as it is now. */
Screen *player_screen(const Player *player);
Menu player_menu(const Player *player);
/* Of the control whose label starts with these words. */
Rect player_control_rect(const Player *player, const char *words);

/* From the corner of `way` by its size, over some frames. It rests for `rest` more, and lifts. */
void player_swipe(Player *player, Rect way, unsigned rest);
void player_drag_page(Player *player, float dy);
/* Scrolls to it first, if it must. */
void player_touch_control(Player *player, const char *words);

bool rect_encloses(Rect outer, Rect inner);
/* No text is cut short, leaves the stage or overlaps another, and none names a key to a finger. */
void assert_texts_are_whole(Player *player, const char *name);
/* That, and every entry can be brought into view, and a way back shows. */
void assert_page_is_sound(Player *player, const char *name);
