/* The world of boxes, which is a level or the tower of `ascent`: what each kind of box does to a
 * body. Private to the simulation. */
#pragma once

#include "sim/movement.h"

void box_world_start(const Tick *tick);

/* Moves the body for one tick, lets the boxes act on it, and surveys its clearance. */
void box_world_move(const Tick *tick, Body *body);

/* True if the body, going straight on for its patience, would land or meet a wall to kick. */
bool box_world_arrives_soon(const Tick *tick, const Body *body);
