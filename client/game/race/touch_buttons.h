/* The buttons with which fingers play a race. They lie beside or below the route.
 *
 * A thumb cannot see what it covers, so each of left, right and jump answers to the whole of its
 * column of the display, and a finger may slide from one to the next. */
#pragma once

#include "game/ui/ui.h"

/* Presses and releases the runner's keys. Returns ACTION_PAUSE or ACTION_RETRY for those buttons.
 */
Actions touch_buttons_handle(Ui *ui, const AppEvent *event);

void touch_buttons_draw(const Ui *ui, DrawList *list, const char *jump_words);
