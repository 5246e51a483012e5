/* Reading and writing binary formats: little-endian integers, varints and raw bytes.
 *
 * Errors are sticky. After running off the end, reads give zero and writes do nothing, so a codec
 * handles all its fields and checks `failed` once. Freestanding. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BYTES_VARINT_MAX = 10
};

typedef struct {
    const uint8_t *data;
    size_t size, at;
    bool failed;
} ByteReader;

/* With `data` NULL, a writer only counts. */
typedef struct {
    uint8_t *data;
    size_t capacity, size;
    bool failed;
} ByteWriter;

static inline ByteReader bytes_reader(const void *data, size_t size) {
    return (ByteReader){(const uint8_t *)data, size, 0, false};
}

static inline ByteWriter bytes_writer(void *data, size_t capacity) {
    return (ByteWriter){(uint8_t *)data, capacity, 0, false};
}

static inline ByteWriter bytes_counter(void) {
    return bytes_writer(NULL, SIZE_MAX);
}

static inline size_t bytes_left(const ByteReader *reader) {
    return reader->size - reader->at;
}

/* True if every byte was read, and no more. */
static inline bool bytes_finished(const ByteReader *reader) {
    return !reader->failed && reader->at == reader->size;
}

/* Returns a pointer into the reader's data, or NULL. */
const uint8_t *bytes_read(ByteReader *reader, size_t size);
/* `width` is 1 to 8 bytes. */
uint64_t bytes_read_uint(ByteReader *reader, size_t width);
/* LEB128. Fails above `max`, and on a padded form, so that each value has one encoding. */
uint64_t bytes_read_varint(ByteReader *reader, uint64_t max);
/* A varint length, then that many bytes. */
const uint8_t *bytes_read_blob(ByteReader *reader, size_t max, size_t *size);
/* A blob, copied out with a NUL after it. Fails if it holds a NUL or does not fit. */
void bytes_read_string(ByteReader *reader, char *text, size_t capacity);

void bytes_write(ByteWriter *writer, const void *data, size_t size);
void bytes_write_uint(ByteWriter *writer, uint64_t value, size_t width);
void bytes_write_varint(ByteWriter *writer, uint64_t value);
void bytes_write_blob(ByteWriter *writer, const void *data, size_t size);
void bytes_write_string(ByteWriter *writer, const char *text);
