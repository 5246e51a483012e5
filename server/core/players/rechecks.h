/* Keeps each connection in step with what its player's other devices do, on this server or another:
 * a merge, a removal, progress. The store's news says whose connections to look up again, and
 * after it has missed some, all are, for bans, erasures and names too. */
#pragma once

#include "core/players/login.h"

typedef struct Rechecks Rechecks;

/* Borrows its arguments. `on_erased` gets the news of an erasure that was missed. */
Rechecks *rechecks_new(const Logins *logins, PeerList *peers, StoreWatcher *on_erased, void *data);
/* Drain the store first. */
void rechecks_free(Rechecks *rechecks);

void rechecks_step(Rechecks *rechecks);
