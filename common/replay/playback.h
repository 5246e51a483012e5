/* Plays inputs through the simulation, for ghosts, viewers and traces. It looks at no checks, so a
 * run that fails them can still be watched. A plain value, like the state in it. Freestanding. */
#pragma once

#include "replay/inputs.h"

typedef struct {
    const SimCourse *course; /* borrowed */
    Inputs inputs;           /* borrowed; may be replaced by the same inputs with more at the end */
    size_t span;
    uint32_t span_played; /* ticks of that span */
    SimState state;
} Playback;

void playback_start(Playback *playback, const SimCourse *course, Inputs inputs);

/* Plays one tick. False, with no events, at the end of inputs or run. `events` may be NULL. */
bool playback_step(Playback *playback, SimEvents *events);

/* Goes to a tick, or as near as the run gets. Going back replays from the start, which takes a few
 * milliseconds for each hour of play. */
void playback_seek(Playback *playback, uint32_t tick);
