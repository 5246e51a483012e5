/* The world of a level: its boxes, pick-ups, goal and pit. Private to the simulation. */
#pragma once

#include "sim/movement.h"

void level_world_start(const Tick *tick);

/* Lists the boxes that a move can touch: at most LEVEL_MAX_NEAR. */
size_t level_world_gather(const Tick *tick, const Body *body, Move move, Obstacle *found);

/* Takes what the body touches, deals with the goal and the pit, and surveys its clearance. */
void level_world_touch(const Tick *tick, Body *body);
