#include "base/bytes.h"

const uint8_t *bytes_read(ByteReader *reader, size_t size) {
    if (reader->failed || size > bytes_left(reader) || !reader->data) {
        reader->failed = true;
        return NULL;
    }
    const uint8_t *start = reader->data + reader->at;
    reader->at += size;
    return start;
}

uint64_t bytes_read_uint(ByteReader *reader, size_t width) {
    const uint8_t *data = bytes_read(reader, width);
    uint64_t value = 0;
    for (size_t i = 0; data && i < width; i++) {
        value |= (uint64_t)data[i] << (8 * i);
    }
    return value;
}

uint64_t bytes_read_varint(ByteReader *reader, uint64_t max) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = bytes_read_uint(reader, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            bool padded = shift > 0 && byte == 0;
            bool overflows = shift == 63 && byte > 1;
            if (reader->failed || padded || overflows || value > max) {
                break;
            }
            return value;
        }
    }
    reader->failed = true;
    return 0;
}

const uint8_t *bytes_read_blob(ByteReader *reader, size_t max, size_t *size) {
    size_t length = (size_t)bytes_read_varint(reader, max);
    const uint8_t *data = bytes_read(reader, length);
    *size = data ? length : 0;
    return data;
}

void bytes_read_string(ByteReader *reader, char *text, size_t capacity) {
    size_t size = 0;
    const uint8_t *data = bytes_read_blob(reader, capacity - 1, &size);
    for (size_t i = 0; i < size; i++) {
        text[i] = (char)data[i];
        reader->failed |= data[i] == 0;
    }
    text[size] = '\0';
}

void bytes_write(ByteWriter *writer, const void *data, size_t size) {
    if (writer->failed || size > writer->capacity - writer->size) {
        writer->failed = true;
        return;
    }
    if (writer->data && size > 0) {
        __builtin_memcpy(writer->data + writer->size, data, size);
    }
    writer->size += size;
}

void bytes_write_uint(ByteWriter *writer, uint64_t value, size_t width) {
    uint8_t data[sizeof value];
    for (size_t i = 0; i < sizeof data; i++) {
        data[i] = (uint8_t)(value >> (8 * i));
    }
    bytes_write(writer, data, width);
}

void bytes_write_varint(ByteWriter *writer, uint64_t value) {
    uint8_t data[BYTES_VARINT_MAX];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        data[size++] = (uint8_t)(value | 0x80);
    }
    data[size++] = (uint8_t)value;
    bytes_write(writer, data, size);
}

void bytes_write_blob(ByteWriter *writer, const void *data, size_t size) {
    bytes_write_varint(writer, size);
    bytes_write(writer, data, size);
}

void bytes_write_string(ByteWriter *writer, const char *text) {
    size_t size = 0;
    while (text[size]) {
        size++;
    }
    bytes_write_blob(writer, text, size);
}
