/* One run in a show: its course, what this machine's simulation makes of it, and where it is now.
 */
#pragma once

#include "replay/playback.h"
#include "replay/verifier.h"
#include "view/figure.h"

/* Points into itself, so it must not be moved. */
typedef struct {
    const char *name;
    RunContent content;
    Level level;
    SimCourse course;
    RunResult result; /* of simulating it here */
    bool agrees;      /* that result, and each check on the way, is what was stored */
    Playback playback;
    Figure figure;
} Entrant;

/* Borrows the name and the canonical content. False if that is no run which this build can play. */
bool entrant_load(Entrant *entrant, const char *name, const uint8_t *content, size_t size);
