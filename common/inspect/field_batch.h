/* The fields of up to 64 ticks in a row, sorted so that one search answers a comparison for all of
 * those ticks. Each field is read once a tick, however many conditions ask about it. */
#pragma once

#include "inspect/fields.h"

enum {
    FIELD_BATCH_TICKS = 64
};

/* A bit for each tick of a batch, the lowest for the first. */
typedef uint64_t TickSet;

/* The ticks on which a field is less than something, is equal to it, or either does not apply. */
typedef struct {
    TickSet less, equal, absent;
} FieldOrder;

typedef struct FieldBatch FieldBatch;

/* It will hold only the `wanted` fields. Free with free(). */
FieldBatch *field_batch_new(FieldSet wanted);

/* Replaces its ticks by the next ones of a run, and returns those that it got. */
TickSet field_batch_fill(FieldBatch *batch, Moments *moments);

/* Values are as field_comparable() gives them. */
FieldOrder field_batch_compare(const FieldBatch *batch, const Field *field, int64_t value);
FieldOrder field_batch_compare_fields(FieldBatch *batch, const Field *left, const Field *right);
TickSet field_batch_has(const FieldBatch *batch, const Field *field, int64_t members);
