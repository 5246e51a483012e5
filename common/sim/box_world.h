/* The world of boxes, which is a level or the tower of `ascent`: what each kind of box does to a
 * body. Private to the simulation. */
#pragma once

#include "sim/clearance.h"

void box_world_start(const Tick *tick);

/* Makes the move that was searched, and lets the boxes act on the body. */
void box_world_move(const Tick *tick, Body *body, const Search *search);

/* True if the body, going straight on for its patience, would land or meet a wall to kick. */
bool box_world_arrives_soon(const Tick *tick, const Body *body);
