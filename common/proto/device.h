/* A player's devices, and the codes that join them.
 *
 * A device is a key. A code is letters and digits in groups of four, worth 5 bits each. Its length
 * tells what it is for. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* By its own account. These values are sent and stored. */
typedef enum {
    DEVICE_KIND_UNKNOWN,
    DEVICE_KIND_DESKTOP,
    DEVICE_KIND_BROWSER,
    DEVICE_KIND_PHONE, /* a browser that is worked by touch */
    DEVICE_KIND_COUNT
} DeviceKind;

enum {
    JOIN_CODE_LETTERS = 8,
    LONG_JOIN_CODE_LETTERS = 12, /* given out while the server is being flooded with guesses */
    RECOVERY_CODE_LETTERS = 24,
    JOIN_CODE_SECONDS = 5 * 60,
    DEVICE_CODE_SIZE = RECOVERY_CODE_LETTERS / 4 * 5
};

/* Spells a code, as "7K3M-Q9ZD", from a random byte for each letter. */
void device_code_make(char code[DEVICE_CODE_SIZE], const uint8_t *random, size_t letters);

/* Spells what a person typed, if it fits, and returns how many letters it has. */
size_t device_code_spell(char code[DEVICE_CODE_SIZE], const char *typed);

/* Gives that spelling of what a person typed. Case, spaces and punctuation do not matter, nor does
 * taking 0 for O or 1 for I. Returns the number of letters, or 0 if no code has that many. The
 * error does not quote the text. */
size_t device_code_parse(char code[DEVICE_CODE_SIZE], const char *typed, Error **error);
