/* What must be true of every tick of every run, worked out from the rules and apart from the code
 * that moves the body. A broken invariant is a bug in the simulation, whatever the keys were. */
#pragma once

#include "replay/playback.h"
#include "replay/run.h"

typedef enum {
    BROKEN_NONE,
    BROKEN_INSIDE_SOLID,
    BROKEN_TUNNELLED,
    BROKEN_FLOATING,
    BROKEN_OUTSIDE_WORLD,
    BROKEN_TOO_FAST,
    BROKEN_EXTRA_JUMP,
    BROKEN_CAMERA_FELL,
    BROKEN_TIDE_FELL,
    BROKEN_RESULT,
    BROKEN_TOWER,
    BROKEN_MISSED_END,
    BROKEN_MISSED_HAZARD,
    BROKEN_COUNT,
} BrokenKind;
extern const char *const invariant_names[BROKEN_COUNT];

typedef struct {
    BrokenKind kind;
    uint32_t subject; /* the platform or box, or SIM_NO_SUBJECT */
} Broken;

/* The first invariant that one tick breaks. */
Broken invariants_check_tick(const SimCourse *course, const SimState *before, const SimState *after,
                             const SimEvents *events);

/* Plays the whole run. The error names the first tick that breaks one, and which. Any thread. */
bool invariants_check_run(const Run *run, Error **error);
/* The same for the rest of a playback. */
bool invariants_check_playback(Playback *playback, Error **error);

/* Those that need no tick before, for a state that was written down. Fails with ERROR_MALFORMED. */
bool invariants_check_state(const SimCourse *course, const SimState *state, Error **error);
