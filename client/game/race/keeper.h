/* Sees that no run is lost. A run's journal is deleted only once the library has its file and the
 * outbox has its copy, and any journal left by a crash is taken through the same steps. */
#pragma once

#include "game/online/run.h"
#include "game/profile/journal.h"
#include "game/profile/profile.h"

typedef struct Keeper Keeper;

/* Borrows both, and starts to look for journals. */
Keeper *keeper_new(Profile *profile, Online *online);

Journal *keeper_begin(Keeper *keeper, const Course *course, RunOrigin origin);
/* Takes the journal of a run that has ended. Hand the run in first, if it is to be. */
void keeper_keep(Keeper *keeper, Journal *journal, Run *run);

void keeper_update(Keeper *keeper);
/* True while a run's file could not be written. It is tried again after each run, and at the end.
 */
bool keeper_is_failing(const Keeper *keeper);
/* The next run that was rescued from a crash, as a new reference, or NULL. */
Run *keeper_next_recovered(Keeper *keeper);

/* Waits for the disk. */
void keeper_free(Keeper *keeper);

/* True if a server could rank it: really played, and on a level, to the goal. */
bool run_is_for_ranking(const Run *run);
