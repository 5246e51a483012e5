/* Remembers whose each stretch of play is, so that nobody hands in another's as their own.
 *
 * It is a table of fixed size. When that is full, the stretches of the shortest runs make way. Any
 * thread may call, and no call holds up the others for more than some microseconds. */
#pragma once

#include "likeness/run_fingerprint.h"

typedef struct CopyIndex CopyIndex;

/* Takes at most `bytes` of memory, 8 for each stretch. 0 means 32 MiB. */
CopyIndex *copy_index_new(size_t bytes);
void copy_index_free(CopyIndex *index);
DEFINE_AUTO(CopyIndex, copy_index_free)

/* Gives the fingerprint's new stretches to its player. False, from then on, if one was another
 * player's first: `*tick` is then where that stretch ends. Call it once for an upload that has been
 * verified, and for a live run after each piece, before relaying that. `player_number` is their
 * place in the order of joining, from 1, or 0 if they have none yet. */
bool copy_index_claim(CopyIndex *index, RunFingerprint *fingerprint, int64_t player_number,
                      uint32_t *tick);

/* Claims what run_fingerprint_save() gave for a run that was accepted. */
void copy_index_restore(CopyIndex *index, const void *saved, size_t size);

/* The table, in this machine's byte order. It holds the salt, so keep it as secret as a key. */
Blob *copy_index_export(CopyIndex *index);
/* Into an index that has had no other call. False, with nothing done, if it is of another size. */
bool copy_index_import(CopyIndex *index, const Blob *exported);

/* Lets players with numbers up to `newest_heir` take over a thief's stretches. That admits the real
 * owner, but no key that the thief makes later. 0 undoes it. */
void copy_index_forfeit(CopyIndex *index, const uint8_t key[RUN_FINGERPRINT_KEY_SIZE],
                        int64_t newest_heir);

/* Makes all that is claimed under the key `from`, before or later, belong to `into`. */
void copy_index_merge(CopyIndex *index, const uint8_t from[RUN_FINGERPRINT_KEY_SIZE],
                      const uint8_t into[RUN_FINGERPRINT_KEY_SIZE]);

/* Frees all of a player's stretches. */
void copy_index_forget(CopyIndex *index, const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]);
