/* Recorded runs being watched together, with the view on one of them. It only reads them. */
#pragma once

#include "game/app/pack.h"

typedef struct {
    Pack *pack;
    guint followed; /* an index into the pack's ghosts */
    Stage stage;
} Reel;

/* Follows `run`. More ghosts may be added to the pack before the first step or seek. */
void reel_init(Reel *reel, Run *run, const GPtrArray *guests);
void reel_clear(Reel *reel);

const Ghost *reel_ghost(const Reel *reel);
/* Of the run that is followed. */
uint32_t reel_length(const Reel *reel);

/* It goes on past the end of the run, so that the dust can settle. */
void reel_step(Reel *reel);
void reel_seek(Reel *reel, int64_t tick);
void reel_follow_next(Reel *reel);

/* Sets all that the scene needs from the reel. */
void reel_fill_scene(Reel *reel, Scene *scene);
