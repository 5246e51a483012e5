/* A run's fingerprint, taken while it is simulated anyway: hashes of stretches of it, each so long
 * that two people would not play it alike. rhythm.h has the measure. One thread at a time.
 *
 * Most stretches are of the path: the places from which the runner jumped. Neither keys nor ticks
 * go into those, so idling or pressing harmless keys leaves them as they were. One more is of the
 * first keys, which protects a run that has too few jumps. */
#pragma once

#include "replay/recorder.h"

enum {
    RUN_FINGERPRINT_KEY_SIZE = 32
};

typedef struct {
    uint64_t hash;
    uint32_t tick;  /* at which it ends */
    uint64_t stamp; /* that its earlier part was given, or 0 if all of it came at once */
} Stretch;

typedef struct {
    uint64_t owner;
    Stretch *stretches; /* an array, in the order of their ends */
    struct RunObserver *observer;
    /* Kept by copy_index_claim(). */
    uint32_t claimed;     /* stretches */
    uint32_t copied_tick; /* or 0 */
} RunFingerprint;

/* Borrows the course. `key` is the player's. */
RunFingerprint *run_fingerprint_new(const Course *course,
                                    const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]);
/* That of a whole run, which is taken to be valid. */
RunFingerprint *run_fingerprint_of(const Run *run, const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]);
void run_fingerprint_free(RunFingerprint *fingerprint);
DEFINE_AUTO(RunFingerprint, run_fingerprint_free)

/* Use this in place of verifier_feed() or recorder_feed(), with NULL for the other, for all of a
 * run's inputs. The pieces may be cut anywhere. */
void run_fingerprint_feed(RunFingerprint *fingerprint, Verifier *verifier, Recorder *recorder,
                          Inputs piece);

/* Gives a stamp, above 0, to all that was fed since the last one. It tells whose came first. */
void run_fingerprint_stamp(RunFingerprint *fingerprint, uint64_t stamp);

/* What to store with the run: the owner and then each hash, as 8 bytes. NULL with no stretches. */
Blob *run_fingerprint_save(const RunFingerprint *fingerprint);
/* The same without the stretches before `first`. */
Blob *run_fingerprint_save_from(const RunFingerprint *fingerprint, size_t first);

/* The `owner` of a player's fingerprints. */
uint64_t run_fingerprint_owner(const uint8_t key[RUN_FINGERPRINT_KEY_SIZE]);
