/* Thousands of simulated players, each on a socket of its own, served by one thread. The three
 * steps are apart so that a benchmark can read the server's clock between them. */
#pragma once

#include "load/player.h"

typedef struct Swarm Swarm;

/* Has the bots play their runs, which takes a while. Borrows both. */
Swarm *swarm_new(const LoadPlan *plan, LoadStats *stats);
/* Logs them all in. False if nobody can. */
bool swarm_connect(Swarm *swarm, Error **error);
/* Until the time is up or all are done, and then a few seconds more for the last answers. */
void swarm_play(Swarm *swarm);

/* Counts what is still unanswered. */
void swarm_free(Swarm *swarm);
DEFINE_AUTO(Swarm, swarm_free)
