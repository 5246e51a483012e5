#include "proto/wire.h"

#include "base/text.h"

#include <string.h>

void wire_require(Wire *wire, bool condition) {
    if (!condition) {
        wire->reader.failed = wire->writer.failed = true;
    }
}

uint64_t wire_number(Wire *wire, uint64_t value, uint64_t max) {
    if (wire->reading) {
        return bytes_read_varint(&wire->reader, max);
    }
    wire_require(wire, value <= max);
    bytes_write_varint(&wire->writer, value);
    return value;
}

void wire_bool(Wire *wire, bool *value) {
    *value = wire_number(wire, *value, 1);
}

void wire_u32(Wire *wire, uint32_t *value, uint32_t max) {
    *value = (uint32_t)wire_number(wire, *value, max);
}

void wire_u8(Wire *wire, uint8_t *value) {
    *value = (uint8_t)wire_number(wire, *value, UINT8_MAX);
}

void wire_i32(Wire *wire, int32_t *value) {
    *value = (int32_t)(uint32_t)wire_number(wire, (uint32_t)*value, UINT32_MAX);
}

void wire_fixed(Wire *wire, uint8_t *bytes, size_t size) {
    if (!wire->reading) {
        bytes_write(&wire->writer, bytes, size);
        return;
    }
    const uint8_t *read = bytes_read(&wire->reader, size);
    if (read) {
        memcpy(bytes, read, size);
    }
}

void wire_bytes(Wire *wire, const uint8_t **data, size_t *size, size_t max) {
    if (wire->reading) {
        *data = bytes_read_blob(&wire->reader, max, size);
    } else {
        wire_require(wire, *size <= max);
        bytes_write_blob(&wire->writer, *data, *size);
    }
}

void wire_text(Wire *wire, char *text, size_t capacity) {
    if (!wire->reading) {
        bytes_write_string(&wire->writer, text);
        return;
    }
    bytes_read_string(&wire->reader, text, capacity);
    if (wire->cleans_text && text[0]) {
        AUTO_FREE char *printable = text_printable(text);
        text_store(text, capacity, printable);
    }
}

void wire_result(Wire *wire, RunResult *result) {
    if (wire->reading) {
        *result = result_read(&wire->reader);
    } else {
        result_write(&wire->writer, result);
    }
}

const void *wire_list(Wire *wire, const void *items, size_t *count,
                      void (*code_item)(Wire *, void *), void *room, size_t max, size_t item_size) {
    *count = (size_t)wire_number(wire, *count, max);
    for (size_t i = 0; i < MIN(*count, max); i++) {
        void *item = (char *)room + i * item_size;
        if (wire->reading) {
            memset(item, 0, item_size);
        } else {
            memcpy(item, (const char *)items + i * item_size, item_size);
        }
        code_item(wire, item);
    }
    return wire->reading ? room : items;
}
