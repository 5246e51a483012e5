/* What the play screen does besides in a room's heat: the countdown, the shared clock, and a new
 * attempt straight after each fall. */
#pragma once

#include "game/screens/screens.h"
#include "view/scene_layout.h"

/* Starts as zero. */
typedef struct {
    int counted; /* the last second that was sounded, before the start or the end */
} Heat;

/* Plays the race on, even under a menu. If the room has gone, it becomes an ordinary race. */
void heat_update(Heat *heat, Race *race);
/* For the window's title. NULL outside a room. */
const char *heat_describe(const Race *race);
void heat_draw(const Race *race, DrawList *list, const SceneLayout *layout);
