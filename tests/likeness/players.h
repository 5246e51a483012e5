/* Players who go by their number in the order of joining. */
#pragma once

#include "likeness/copy_index.h"

#include <string.h>

typedef struct {
    uint8_t bytes[RUN_FINGERPRINT_KEY_SIZE];
} NumberedKey;

static inline NumberedKey key_of(uint32_t player) {
    NumberedKey key = {0};
    memcpy(key.bytes, &player, sizeof player);
    return key;
}

/* False if the run is refused as a copy. */
static inline bool upload(CopyIndex *index, const Run *run, uint32_t player) {
    AUTO(RunFingerprint) fingerprint = run_fingerprint_of(run, key_of(player).bytes);
    return copy_index_claim(index, fingerprint, player, &(uint32_t){0});
}
