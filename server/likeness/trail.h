/* The fingerprint of a climb's path, taken while it is simulated anyway.
 *
 * A leap is the jumps that took the runner to a higher platform than ever before. A mark is a hash
 * of where the last sixteen or so leaps took off, and a trail has one for every 12 m. Neither keys
 * nor ticks go into it, so idling or pressing harmless keys leaves it as it was. A level run has no
 * marks. One thread at a time. */
#pragma once

#include "replay/recorder.h"

enum {
    TRAIL_KEY_SIZE = 32
};

typedef struct Trail Trail;

/* `key` is the player's. */
Trail *trail_new(const Course *course, const uint8_t key[TRAIL_KEY_SIZE]);
void trail_free(Trail *trail);
DEFINE_AUTO(Trail, trail_free)

/* Use these in place of verifier_feed() and recorder_feed(), for all of a run's inputs. The pieces
 * may be cut anywhere. */
VerifyFault trail_feed_verifier(Trail *trail, Verifier *verifier, Inputs piece);
void trail_feed_recorder(Trail *trail, Recorder *recorder, Inputs piece, uint32_t until_tick);

/* What to store with the run, for likeness_restore(). NULL if there are no marks. */
Blob *trail_save(const Trail *trail);
