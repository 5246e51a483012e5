/* Noise_NX_25519_ChaChaPoly_SHA256, by revision 34 of the Noise specification, with empty handshake
 * payloads:
 *
 *     -> e
 *     <- e, ee, s, es
 *
 * The client learns the server's key, and stays unnamed until it has chosen to trust it. */
#pragma once

#include "net/keys.h"

enum {
    NOISE_HASH_SIZE = 32,
    NOISE_TAG_SIZE = 16,
    NOISE_OFFER_SIZE = KEY_SIZE,
    NOISE_ANSWER_SIZE = KEY_SIZE + (KEY_SIZE + NOISE_TAG_SIZE) + NOISE_TAG_SIZE,
};

/* The specification's CipherState. */
typedef struct {
    uint8_t key[KEY_SIZE];
    uint64_t nonce;
} NoiseCipher;

/* What a finished handshake leaves. */
typedef struct {
    NoiseCipher sending, receiving;
    uint8_t hash[NOISE_HASH_SIZE]; /* unique to the connection, so a login can be bound to it */
} NoiseSession;

/* The first message is the public half of the client's `ephemeral`, as it is. The other two steps
 * return false if what they were sent is not genuine. */
bool noise_answer(NoiseSession *session, const char *prologue, const KeyPair *server,
                  const KeyPair *ephemeral, const uint8_t offer[NOISE_OFFER_SIZE],
                  uint8_t answer[NOISE_ANSWER_SIZE]);
bool noise_accept(NoiseSession *session, const char *prologue, const KeyPair *ephemeral,
                  const uint8_t answer[NOISE_ANSWER_SIZE], uint8_t server_key[KEY_SIZE]);

/* Sealed bytes are NOISE_TAG_SIZE longer than plain ones. Both may work in place. */
void noise_seal(NoiseCipher *cipher, const uint8_t *plain, size_t size, uint8_t *sealed);
bool noise_open(NoiseCipher *cipher, const uint8_t *sealed, size_t size, uint8_t *plain);
