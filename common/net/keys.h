/* The long-lived keys: a player's, which signs logins, and a server's, which clients pin. Each is
 * made from a secret of 32 bytes. */
#pragma once

#include "proto/ids.h"

enum {
    KEY_SIZE = 32,
    FINGERPRINT_SIZE = 16,
    FINGERPRINT_TEXT_SIZE = 2 * FINGERPRINT_SIZE + 1
};

/* Ed25519. */
typedef struct {
    PlayerKey key;
    uint8_t signing_key[2 * KEY_SIZE]; /* the secret, then the public key */
} Identity;

/* X25519. */
typedef struct {
    uint8_t public_key[KEY_SIZE];
    uint8_t secret[KEY_SIZE];
} KeyPair;

/* The start of the SHA-256 of a server's public key. */
typedef struct {
    uint8_t bytes[FINGERPRINT_SIZE];
} Fingerprint;

/* Fills a buffer from the system's generator, for secrets and nonces. Any thread. */
void keys_random(void *buffer, size_t size);

Identity identity_from_secret(const uint8_t secret[KEY_SIZE]);
KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]);

Fingerprint fingerprint_of(const uint8_t public_key[KEY_SIZE]);
bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b);
/* In lower-case hex. Returns `text`. */
const char *fingerprint_format(char text[FINGERPRINT_TEXT_SIZE], const Fingerprint *fingerprint);
bool fingerprint_parse(Fingerprint *fingerprint, const char *text);
