/* Remembers whose each stretch of a climb is, so that nobody hands in another's as their own.
 *
 * It is a table of fixed size. When that is full, the marks of the lowest climbs make way. Any
 * thread may call, and no call holds up the others for more than some microseconds. */
#pragma once

#include "likeness/trail.h"

typedef struct Likeness Likeness;

/* Takes at most `bytes` of memory, 8 for each mark. 0 means 32 MiB. */
Likeness *likeness_new(size_t bytes);
void likeness_free(Likeness *likeness);
DEFINE_AUTO(Likeness, likeness_free)

/* Gives the trail's new marks to its player. False, from then on, if one was another player's
 * first: `*tick` is then where that stretch ends. Call it once for an upload that has been
 * verified, and for a live run after each piece, before relaying that. */
bool likeness_claim(Likeness *likeness, Trail *trail, uint32_t *tick);

/* Claims what trail_save() gave. For store_each_trail() at start-up: `data` is the Likeness. */
void likeness_restore(const void *saved, size_t size, void *data);

/* Frees all of a player's marks. */
void likeness_forget(Likeness *likeness, const uint8_t key[TRAIL_KEY_SIZE]);
