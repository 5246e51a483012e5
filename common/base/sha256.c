#include "base/sha256.h"

#include "base/bytes.h"

#include <string.h>

enum {
    BLOCK_SIZE = 64,
    ROUNDS = 64
};

/* The fractions of the square roots, and of the cube roots, of the first primes: FIPS 180-4. */
static const uint32_t START[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                  0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t ROUND_KEYS[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void mix_block(uint32_t state[8], const uint8_t *block) {
    uint32_t w[ROUNDS];
    for (int i = 0; i < 16; i++, block += 4) {
        w[i] = (uint32_t)block[0] << 24 | (uint32_t)(block[1] << 16 | block[2] << 8 | block[3]);
    }
    for (int i = 16; i < ROUNDS; i++) {
        w[i] = w[i - 16] + (rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3) +
               w[i - 7] + (rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10);
    }
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (int i = 0; i < ROUNDS; i++) {
        uint32_t t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) +
                      ROUND_KEYS[i] + w[i];
        uint32_t t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (c & (a ^ b)));
        h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

void sha256(uint8_t digest[SHA256_SIZE], const void *data, size_t size) {
    uint32_t state[8];
    memcpy(state, START, sizeof state);
    const uint8_t *at = data;
    size_t left = size;
    for (; left >= BLOCK_SIZE; at += BLOCK_SIZE, left -= BLOCK_SIZE) {
        mix_block(state, at);
    }
    /* What is left, a one bit, zeros, and the length in bits. */
    uint8_t tail[2 * BLOCK_SIZE] = {0};
    memcpy(tail, at, left);
    tail[left] = 0x80;
    size_t tail_size = left + 1 + sizeof(uint64_t) > BLOCK_SIZE ? 2 * BLOCK_SIZE : BLOCK_SIZE;
    for (size_t i = 0; i < sizeof(uint64_t); i++) {
        tail[tail_size - 1 - i] = (uint8_t)((uint64_t)size * 8 >> 8 * i);
    }
    for (size_t i = 0; i < tail_size; i += BLOCK_SIZE) {
        mix_block(state, tail + i);
    }
    for (int i = 0; i < SHA256_SIZE; i++) {
        digest[i] = (uint8_t)(state[i / 4] >> (24 - i % 4 * 8));
    }
}

uint64_t sha256_short(const void *data, size_t size) {
    uint8_t digest[SHA256_SIZE];
    sha256(digest, data, size);
    ByteReader reader = bytes_reader(digest, sizeof digest);
    return bytes_read_uint(&reader, sizeof(uint64_t));
}
