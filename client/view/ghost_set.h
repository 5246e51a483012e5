/* Recorded runs on one course, played in step as ghosts.
 *
 * Each has a simulation of its own, so its camera, its tide and what crumbles under it are private.
 * Arrays here are those of base/array.h. */
#pragma once

#include "base/array.h"
#include "replay/playback.h"
#include "replay/run.h"
#include "view/scene.h"

/* What each frame reads comes first, as a crowd does not fit in a processor's cache. */
typedef struct {
    SceneGhost shown; /* it points into this struct */
    Avatar avatar;
    Playback playback;
    SimEvents events; /* of its last tick */
    Run *run;
    Playback *bookmarks; /* an array: as it was after each minute, so far as seeks have gone */
    char name[RUN_PLAYER_SIZE];
} RecordedGhost;

/* Start with only the course set, and end with ghost_set_clear(). */
typedef struct {
    const Course *course; /* borrowed */
    uint32_t tick;
    RecordedGhost **ghosts;
    RecordedGhost **late; /* those added after tick 0, which are hidden until they catch up */
    struct {
        uint64_t key;
    } * final_hashes; /* of the runs that ghost_set_add() was given, to find repeats quickly */
} GhostSet;

/* Drops the ghosts. The set may be filled again. */
void ghost_set_clear(GhostSet *set);
DEFINE_AUTO_CLEAR(GhostSet, ghost_set_clear)

/* Takes any run. */
void ghost_set_append(GhostSet *set, Run *run, const char *name, GhostKind kind);
/* Leaves out a run that is on another course, or is there already. */
void ghost_set_add(GhostSet *set, Run *run, const char *name, GhostKind kind);
/* The same, named after its player or `otherwise`, and marked if it is a bot's or was edited. */
void ghost_set_add_named(GhostSet *set, Run *run, const char *otherwise, GhostKind kind);
void ghost_set_add_guests(GhostSet *set, Run *const *guests);

void ghost_set_step(GhostSet *set);
void ghost_set_seek(GhostSet *set, uint32_t tick);
/* Once a frame: gives late ghosts about a millisecond. */
void ghost_set_catch_up(GhostSet *set);

/* Replaces an array's items with all ghosts but `except`. They are valid until the set changes. */
void ghost_set_list(const GhostSet *set, const RecordedGhost *except, SceneGhost **listed);
