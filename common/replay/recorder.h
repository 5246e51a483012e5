/* Plays keys through the simulation and keeps them, to make a run. One thread at a time. */
#pragma once

#include "replay/run.h"

typedef struct Recorder Recorder;

Recorder *recorder_new(Course *course, RunOrigin origin);

/* As sim_advance(): keys after the end of the run are dropped. `events` needs ticks == 1. */
uint32_t recorder_hold(Recorder *recorder, SimKeys keys, uint32_t ticks, SimEvents *events);
/* Holds each span in turn, stopping at `until_tick`. The spans need not be canonical. */
void recorder_feed(Recorder *recorder, Inputs inputs, uint32_t until_tick);

const SimState *recorder_state(const Recorder *recorder);
/* Canonical, and valid until more is recorded. The last span may still grow. */
Inputs recorder_inputs(const Recorder *recorder);

/* The run so far. Recording may go on. `player` may be NULL. */
Run *recorder_run(const Recorder *recorder, const char *player);

void recorder_free(Recorder *recorder);
DEFINE_AUTO(Recorder, recorder_free)
