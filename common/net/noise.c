#include "net/noise.h"

#include "base/bytes.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

/* The functions here are those of the specification's section 5, under its names. */
typedef struct {
    uint8_t chaining_key[NOISE_HASH_SIZE];
    uint8_t hash[NOISE_HASH_SIZE];
    NoiseCipher cipher;
} SymmetricState;

enum {
    NONCE_SIZE = crypto_aead_chacha20poly1305_ietf_NPUBBYTES,
    SEALED_KEY_AT = KEY_SIZE,
    SEALED_KEY_SIZE = KEY_SIZE + NOISE_TAG_SIZE,
    PAYLOAD_AT = SEALED_KEY_AT + SEALED_KEY_SIZE,
};

static void write_nonce(uint8_t nonce[NONCE_SIZE], uint64_t count) {
    ByteWriter writer = bytes_writer(nonce, NONCE_SIZE);
    bytes_write_uint(&writer, 0, 4);
    bytes_write_uint(&writer, count, 8);
}

static void encrypt_with_ad(NoiseCipher *cipher, const uint8_t *ad, size_t ad_size,
                            const uint8_t *plain, size_t size, uint8_t *sealed) {
    assert(cipher->nonce < UINT64_MAX);
    uint8_t nonce[NONCE_SIZE];
    write_nonce(nonce, cipher->nonce++);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain, size, ad, ad_size, NULL, nonce,
                                              cipher->key);
}

static bool decrypt_with_ad(NoiseCipher *cipher, const uint8_t *ad, size_t ad_size,
                            const uint8_t *sealed, size_t size, uint8_t *plain) {
    uint8_t nonce[NONCE_SIZE];
    write_nonce(nonce, cipher->nonce);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size, ad, ad_size,
                                                  nonce, cipher->key) != 0) {
        return false;
    }
    cipher->nonce++;
    return true;
}

static void hkdf(const uint8_t chaining_key[NOISE_HASH_SIZE], const uint8_t *material, size_t size,
                 uint8_t first[NOISE_HASH_SIZE], uint8_t second[NOISE_HASH_SIZE]) {
    uint8_t key[NOISE_HASH_SIZE];
    uint8_t block[NOISE_HASH_SIZE + 1] = {1};
    crypto_auth_hmacsha256(key, material, size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, key);
    memcpy(block, first, NOISE_HASH_SIZE);
    block[NOISE_HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

static void mix_hash(SymmetricState *state, const void *data, size_t size) {
    crypto_hash_sha256_state sha;
    crypto_hash_sha256_init(&sha);
    crypto_hash_sha256_update(&sha, state->hash, NOISE_HASH_SIZE);
    crypto_hash_sha256_update(&sha, data, size);
    crypto_hash_sha256_final(&sha, state->hash);
}

/* MixKey(DH(...)). False for a public key of low order, which the specification lets us refuse. */
static bool mix_agreement(SymmetricState *state, const KeyPair *own, const uint8_t *other) {
    uint8_t shared[KEY_SIZE];
    if (crypto_scalarmult(shared, own->secret, other) != 0) {
        return false;
    }
    hkdf(state->chaining_key, shared, sizeof shared, state->chaining_key, state->cipher.key);
    state->cipher.nonce = 0;
    sodium_memzero(shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(SymmetricState *state, const uint8_t *plain, size_t size,
                             uint8_t *sealed) {
    encrypt_with_ad(&state->cipher, state->hash, NOISE_HASH_SIZE, plain, size, sealed);
    mix_hash(state, sealed, size + NOISE_TAG_SIZE);
}

static bool decrypt_and_hash(SymmetricState *state, const uint8_t *sealed, size_t size,
                             uint8_t *plain) {
    bool genuine =
        decrypt_with_ad(&state->cipher, state->hash, NOISE_HASH_SIZE, sealed, size, plain);
    mix_hash(state, sealed, size);
    return genuine;
}

/* The state on both sides once the first message and the second's `e` are hashed in. */
static SymmetricState start(const char *prologue, const uint8_t *client_e,
                            const uint8_t *server_e) {
    static const char name[] = "Noise_NX_25519_ChaChaPoly_SHA256";
    static_assert(sizeof name - 1 == NOISE_HASH_SIZE, "a longer name would have to be hashed");
    SymmetricState state = {0};
    memcpy(state.hash, name, NOISE_HASH_SIZE);
    memcpy(state.chaining_key, name, NOISE_HASH_SIZE);
    mix_hash(&state, prologue, strlen(prologue));
    mix_hash(&state, client_e, KEY_SIZE);
    mix_hash(&state, "", 0); /* the first message's payload */
    mix_hash(&state, server_e, KEY_SIZE);
    return state;
}

static void split(SymmetricState *state, NoiseSession *session, bool is_client) {
    *session = (NoiseSession){0};
    NoiseCipher *from_client = is_client ? &session->sending : &session->receiving;
    NoiseCipher *from_server = is_client ? &session->receiving : &session->sending;
    hkdf(state->chaining_key, (const uint8_t *)"", 0, from_client->key, from_server->key);
    memcpy(session->hash, state->hash, NOISE_HASH_SIZE);
    sodium_memzero(state, sizeof *state);
}

bool noise_answer(NoiseSession *session, const char *prologue, const KeyPair *server,
                  const KeyPair *ephemeral, const uint8_t offer[NOISE_OFFER_SIZE],
                  uint8_t answer[NOISE_ANSWER_SIZE]) {
    SymmetricState state = start(prologue, offer, ephemeral->public_key);
    memcpy(answer, ephemeral->public_key, KEY_SIZE);
    bool genuine = mix_agreement(&state, ephemeral, offer);
    encrypt_and_hash(&state, server->public_key, KEY_SIZE, answer + SEALED_KEY_AT);
    genuine = genuine && mix_agreement(&state, server, offer);
    encrypt_and_hash(&state, (const uint8_t *)"", 0, answer + PAYLOAD_AT);
    split(&state, session, false);
    return genuine;
}

bool noise_accept(NoiseSession *session, const char *prologue, const KeyPair *ephemeral,
                  const uint8_t answer[NOISE_ANSWER_SIZE], uint8_t server_key[KEY_SIZE]) {
    SymmetricState state = start(prologue, ephemeral->public_key, answer);
    uint8_t payload[1];
    bool genuine = mix_agreement(&state, ephemeral, answer) &&
                   decrypt_and_hash(&state, answer + SEALED_KEY_AT, SEALED_KEY_SIZE, server_key) &&
                   mix_agreement(&state, ephemeral, server_key) &&
                   decrypt_and_hash(&state, answer + PAYLOAD_AT, NOISE_TAG_SIZE, payload);
    split(&state, session, true);
    return genuine;
}

void noise_seal(NoiseCipher *cipher, const uint8_t *plain, size_t size, uint8_t *sealed) {
    encrypt_with_ad(cipher, NULL, 0, plain, size, sealed);
}

bool noise_open(NoiseCipher *cipher, const uint8_t *sealed, size_t size, uint8_t *plain) {
    return decrypt_with_ad(cipher, NULL, 0, sealed, size, plain);
}
