/* Thousands of simulated players, each on a socket of its own, served by one thread. The three
 * steps are apart so that a benchmark can read the server's clock between them. */
#pragma once

#include "load/plan.h"
#include "load/tally.h"

typedef struct Crowd Crowd;

/* Has the bots play their runs, which takes a while. Borrows both. */
Crowd *crowd_new(const Plan *plan, Tally *tally);
/* Logs them all in. False if nobody can. */
bool crowd_connect(Crowd *crowd, Error **error);
/* Until the time is up or all are done, and then a few seconds more for the last answers. */
void crowd_play(Crowd *crowd);

/* Counts what is still unanswered. */
void crowd_free(Crowd *crowd);
DEFINE_AUTO(Crowd, crowd_free)
