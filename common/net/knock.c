#include "net/knock.h"

#include "base/bytes.h"

#include <string.h>

/* To ENet, the first two bytes would mean a compressed datagram, which neither end ever sends. */
static const uint8_t magic[] = {0xff, 0xff, 'G', 'C', 'L', 'M'};

void knock_write(const Knock *knock, uint8_t data[KNOCK_SIZE]) {
    ByteWriter writer = bytes_writer(data, KNOCK_SIZE);
    bytes_write(&writer, magic, sizeof magic);
    bytes_write_uint(&writer, knock->version, 1);
    bytes_write_uint(&writer, knock->kind, 1);
    bytes_write_uint(&writer, knock->token, 4);
    bytes_write_uint(&writer, knock->pass, 4);
    bytes_write_uint(&writer, knock->instance, 4);
}

bool knock_read(Knock *knock, const uint8_t *data, size_t size) {
    if (size != KNOCK_SIZE || memcmp(data, magic, sizeof magic) != 0) {
        return false;
    }
    ByteReader reader = {.data = data, .size = size, .at = sizeof magic};
    knock->version = (uint8_t)bytes_read_uint(&reader, 1);
    knock->kind = (uint8_t)bytes_read_uint(&reader, 1);
    knock->token = (uint32_t)bytes_read_uint(&reader, 4);
    knock->pass = (uint32_t)bytes_read_uint(&reader, 4);
    knock->instance = (uint32_t)bytes_read_uint(&reader, 4);
    return true;
}
