#include "base/crc32.h"

/* What one, and then four, steps of the division do to a remainder. */
#define STEP(crc) ((crc) >> 1 ^ ((crc)&1 ? 0xedb88320U : 0))
#define STEPS(crc) STEP(STEP(STEP(STEP(crc##U))))

uint32_t crc32_of(const uint8_t *data, size_t size) {
    static const uint32_t of_nibble[] = {
        STEPS(0), STEPS(1), STEPS(2),  STEPS(3),  STEPS(4),  STEPS(5),  STEPS(6),  STEPS(7),
        STEPS(8), STEPS(9), STEPS(10), STEPS(11), STEPS(12), STEPS(13), STEPS(14), STEPS(15),
    };
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= data[i];
        crc = crc >> 4 ^ of_nibble[crc & 15];
        crc = crc >> 4 ^ of_nibble[crc & 15];
    }
    return ~crc;
}
