/* Fields on their way to or from bytes. One function describes a message for both directions, so
 * the writer cannot make what the reader refuses. Failure is sticky, as in base/bytes.h. Private to
 * this folder. */
#pragma once

#include "base/bytes.h"
#include "base/macros.h"
#include "replay/result.h"

typedef struct {
    bool reading;
    bool cleans_text; /* makes the text that it reads printable */
    ByteReader reader;
    ByteWriter writer;
} Wire;

/* Fails the message unless the condition holds. */
void wire_require(Wire *wire, bool condition);

/* Writes `value` and returns it, or ignores it and returns the number read. */
uint64_t wire_number(Wire *wire, uint64_t value, uint64_t max);
#define WIRE_ENUM(wire, value, count) ((value) = (unsigned)wire_number(wire, value, (count)-1))

void wire_bool(Wire *wire, bool *value);
void wire_u32(Wire *wire, uint32_t *value, uint32_t max);
void wire_u8(Wire *wire, uint8_t *value);
void wire_i32(Wire *wire, int32_t *value);
void wire_fixed(Wire *wire, uint8_t *bytes, size_t size);
void wire_bytes(Wire *wire, const uint8_t **data, size_t *size, size_t max);
void wire_text(Wire *wire, char *text, size_t capacity);
#define WIRE_TEXT(wire, field) wire_text(wire, field, sizeof(field))

void wire_result(Wire *wire, RunResult *result);

/* Writes `items` and returns them, or reads into `room`, of `max` items, and returns that. */
const void *wire_list(Wire *wire, const void *items, size_t *count,
                      void (*code_item)(Wire *, void *), void *room, size_t max, size_t item_size);
#define WIRE_LIST(wire, items, count, code_item, room)                                             \
    ((items) = wire_list(wire, items, &(count), code_item, room, COUNT_OF(room), sizeof *(room)))
