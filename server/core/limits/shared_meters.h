/* Meters that outlast a restart, and that all servers on one database spend from together.
 *
 * Spending is decided from memory, and passed on by shared_meters_share() once it adds up to a 32nd
 * of the allowance, so an ordinary player costs no write. What several servers let through at the
 * same moment is a debt on all of them. A meter's id must mean the same on every server. */
#pragma once

#include "core/limits/rate.h"
#include "store/store.h"

typedef struct SharedMeters SharedMeters;

/* Borrows both. It reads the time from `now` at each call. */
SharedMeters *shared_meters_new(Store *store, const Clock *now);
/* Drain the store first. */
void shared_meters_free(SharedMeters *meters);

Meter shared_meters_get(const SharedMeters *meters, uint64_t id);
void shared_meters_spend(SharedMeters *meters, uint64_t id, Rate rate, uint32_t cost);
void shared_meters_refund(SharedMeters *meters, uint64_t id, Rate rate, uint32_t cost);

/* Call about twice a second. */
void shared_meters_share(SharedMeters *meters);
/* Forgets those that owe nothing, and so does the store. */
void shared_meters_sweep(SharedMeters *meters);
