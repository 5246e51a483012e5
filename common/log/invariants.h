/* What must be true of every tick of every run, worked out from the rules and apart from the code
 * that moves the body. A broken invariant is a bug in the simulation, whatever the keys were. */
#pragma once

#include "replay/run.h"

/* Plays the whole run. The error names the first tick that breaks one, and which. Any thread. */
bool invariants_check_run(const Run *run, GError **error);
