/* Bytes that never change, with a count of their owners, so that threads may share them. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data; /* never NULL */
    size_t size;
} Blob;

Blob *blob_copy(const void *data, size_t size);
/* Takes over memory that is to be freed with free(). */
Blob *blob_take(void *data, size_t size);

bool blob_equal(const Blob *a, const Blob *b);

Blob *blob_ref(Blob *blob);
/* NULL is allowed. */
void blob_unref(Blob *blob);
DEFINE_AUTO(Blob, blob_unref)
