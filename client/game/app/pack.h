/* The ghosts on one course, kept in step and listed for the scene.
 *
 * Each has a simulation of its own, so its camera, its tide and what crumbles under it are private.
 * Recorded ghosts follow the race's clock. Live ones keep their own time. */
#pragma once

#include "game/online/rivals.h"
#include "replay/playback.h"
#include "view/scene.h"

#include <glib.h>

typedef struct {
    Run *run;
    GhostKind kind;
    char name[RUN_PLAYER_SIZE];
    Playback playback;
    SimEvents events; /* of its last tick */
    Figure figure;
} Ghost;

typedef struct {
    uint32_t id; /* 0 if the slot is empty */
    char name[PROTO_NAME_SIZE];
    Figure figure;
    Figure shown; /* fixed where the rival's own blend puts it */
} LiveGhost;

typedef struct {
    Course *course;
    uint32_t tick;     /* the race's clock */
    GPtrArray *ghosts; /* Ghost */
    GPtrArray *late;   /* those that joined under way, and are not shown until they catch up */
    GHashTable *runs;  /* the bytes of each run in either */
    LiveGhost live[PROTO_MAX_RACERS];
    GArray *listed; /* SceneGhost */
} Pack;

Pack *pack_new(Course *course);
void pack_free(Pack *pack);
DEFINE_AUTO(Pack, pack_free)

/* Adds nothing if the run is on another course, or is there already. */
void pack_add(Pack *pack, Run *run, const char *name, GhostKind kind);
/* Drops the recorded ghosts, and sets the clock. */
void pack_restart(Pack *pack, uint32_t tick);

void pack_step(Pack *pack);
void pack_seek(Pack *pack, uint32_t tick);
/* Once a frame: gives late ghosts about a millisecond. */
void pack_catch_up(Pack *pack);

/* Once a frame, with the ticks of real time since the last. `rival` is NULL for an empty slot. */
void pack_see_live(Pack *pack, size_t slot, const LiveRival *rival, uint32_t ticks);

/* Gives the scene all ghosts but the one with this figure, until the pack next changes. */
void pack_list(Pack *pack, const Figure *followed, Scene *scene);
