/* A player on a phone or in a window of some size: fingers, the rules for small screens, and
 * pictures to look at. */
#pragma once

#include "player.h"

#define DISPLAY_PORTRAIT ((Display){360, 740, .touch = true})
#define DISPLAY_LANDSCAPE ((Display){740, 360, .touch = true})
#define DISPLAY_NOTCHED_PORTRAIT ((Display){390, 844, true, {.top = 47, .bottom = 34}})
#define DISPLAY_NOTCHED_LANDSCAPE ((Display){844, 390, true, {0, 47, 21, 47}})
#define DISPLAY_TABLET ((Display){1280, 720, .touch = true})
#define DISPLAY_LAPTOP ((Display){1280, 720, .touch = false})

/* Before a start, or in the middle of a game, as when a phone is turned. */
void player_set_display(Player *player, Display display);

/* In logical pixels. These two play no frame. */
void player_finger(Player *player, int32_t finger, bool down, float x, float y);
void player_slide(Player *player, int32_t finger, float x, float y);
/* A finger goes down, and up a frame later. */
void player_touch_at(Player *player, float x, float y);
/* On the last text drawn that holds these words. */
void player_touch(Player *player, const char *words);

/* No text is under 12 px or leaves the safe area sideways. On a display that is touched, no entry
 * of the menu is under 44 px or overlaps another. It also takes a photograph. */
void assert_legible(Player *player, const char *name);

/* If GHOSTCLIMB_PICTURES names a folder, paints the frame there as NAME-WIDTHxHEIGHT.png, with
 * "-touch" if it is touched. A phone's has two real pixels to each of its own. */
void player_photograph(Player *player, const char *name);
