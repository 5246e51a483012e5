/* What is said before a run: the course, what to do on it, how the runner moves, and whom to beat.
 */
#pragma once

#include "game/race/race.h"

/* It grows down from the top of `card`. Returns where it ends. */
float start_card_draw(const Race *race, DrawList *list, Rect card);
