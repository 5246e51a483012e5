/* Has the browser carry out a draw list, so that no script needs to know how one is laid out. */
#pragma once

#include "view/draw.h"

/* Empties the list for a frame `aspect` times as wide as it is high. */
void paint_begin(DrawList *list, float aspect);
void paint_list(const DrawList *list);
