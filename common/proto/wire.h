/* Fields on their way to or from bytes. One function describes a message for both directions, so
 * the writer cannot make what the reader refuses. Failure is sticky, as in base/bytes.h. */
#pragma once

#include "proto/message.h"

typedef struct {
    bool reading;
    bool cleans_text; /* makes the text that it reads printable */
    ByteReader reader;
    ByteWriter writer;
} Wire;

/* Writes `value` and returns it, or ignores it and returns the number read. */
uint64_t wire_number(Wire *wire, uint64_t value, uint64_t max);

void wire_bool(Wire *wire, bool *value);
void wire_u32(Wire *wire, uint32_t *value, uint32_t max);
void wire_i32(Wire *wire, int32_t *value);
#define WIRE_ENUM(wire, value, count) ((value) = (unsigned)wire_number(wire, value, (count)-1))

void wire_fixed(Wire *wire, uint8_t *bytes, size_t size);
void wire_bytes(Wire *wire, const uint8_t **data, size_t *size, size_t max);
void wire_text(Wire *wire, char *text, size_t capacity);
#define WIRE_TEXT(wire, field) wire_text(wire, field, sizeof(field))

void wire_result(Wire *wire, RunResult *result);

typedef struct {
    size_t item_size, max;
    void (*code_item)(Wire *wire, void *item);
} WireList;

/* Writes `items` and returns them, or reads into `room` and returns that. Either way `room` must
 * hold the most that the list can have. */
const void *wire_list(Wire *wire, const WireList *list, const void *items, size_t *count,
                      void *room);

/* Fails the message unless the condition holds. */
void wire_require(Wire *wire, bool condition);
