#include "net/keys.h"

#include "base/hex.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

/* Every use of libsodium starts from a key made here, so this is where it is set up. */
static void start_sodium(void) {
    if (sodium_init() < 0) {
        g_error("libsodium cannot start");
    }
}

void keys_random(void *buffer, size_t size) {
    start_sodium();
    randombytes_buf(buffer, size);
}

Identity identity_from_secret(const uint8_t secret[KEY_SIZE]) {
    start_sodium();
    Identity identity;
    crypto_sign_seed_keypair(identity.key.bytes, identity.signing_key, secret);
    return identity;
}

KeyPair key_pair_from_secret(const uint8_t secret[KEY_SIZE]) {
    start_sodium();
    KeyPair pair;
    memcpy(pair.secret, secret, KEY_SIZE);
    crypto_scalarmult_base(pair.public_key, secret);
    return pair;
}

Fingerprint fingerprint_of(const uint8_t public_key[KEY_SIZE]) {
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, public_key, KEY_SIZE);
    Fingerprint fingerprint;
    memcpy(fingerprint.bytes, hash, FINGERPRINT_SIZE);
    return fingerprint;
}

bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b) {
    return memcmp(a->bytes, b->bytes, FINGERPRINT_SIZE) == 0;
}

const char *fingerprint_format(char text[FINGERPRINT_TEXT_SIZE], const Fingerprint *fingerprint) {
    return hex_format(text, fingerprint->bytes, FINGERPRINT_SIZE);
}

bool fingerprint_parse(Fingerprint *fingerprint, const char *text) {
    return hex_parse(fingerprint->bytes, FINGERPRINT_SIZE, text);
}
