/* Tells the other servers whose the stretches of runs under way are, before those are stored. */
#pragma once

#include "store/store.h"

/* A job of the loop, with no answer. Takes a reference to the array, of Blobs as
 * run_fingerprint_save() makes them. They are dropped if the store is busy or fails. */
void store_share_stretches(Store *store, GPtrArray *fingerprints);
