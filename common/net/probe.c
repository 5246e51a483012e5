#include "net/probe.h"

#include "base/bytes.h"

#include <string.h>

/* To ENet, the first two bytes would mean a compressed datagram, which neither end ever sends. */
static const uint8_t magic[] = {0xff, 0xff, 'G', 'C', 'L', 'M'};

void probe_write(const Probe *probe, uint8_t data[PROBE_SIZE]) {
    ByteWriter writer = bytes_writer(data, PROBE_SIZE);
    bytes_write(&writer, magic, sizeof magic);
    bytes_write_uint(&writer, probe->version, 1);
    bytes_write_uint(&writer, probe->kind, 1);
    bytes_write_uint(&writer, probe->token, 4);
    bytes_write_uint(&writer, probe->cookie, 4);
    bytes_write_uint(&writer, probe->instance, 4);
}

bool probe_read(Probe *probe, const uint8_t *data, size_t size) {
    if (size != PROBE_SIZE || memcmp(data, magic, sizeof magic) != 0) {
        return false;
    }
    ByteReader reader = {.data = data, .size = size, .at = sizeof magic};
    probe->version = (uint8_t)bytes_read_uint(&reader, 1);
    probe->kind = (uint8_t)bytes_read_uint(&reader, 1);
    probe->token = (uint32_t)bytes_read_uint(&reader, 4);
    probe->cookie = (uint32_t)bytes_read_uint(&reader, 4);
    probe->instance = (uint32_t)bytes_read_uint(&reader, 4);
    return true;
}
