#include "base/blob.h"

#include <stdatomic.h>
#include <string.h>

typedef struct {
    Blob blob;
    atomic_int owners;
} OwnedBlob;

Blob *blob_take(void *data, size_t size) {
    OwnedBlob *owned = memory_resize(NULL, sizeof *owned);
    owned->blob = (Blob){data ? data : memory_alloc(0), size};
    atomic_init(&owned->owners, 1);
    return &owned->blob;
}

Blob *blob_copy(const void *data, size_t size) {
    return blob_take(memory_copy(data, size), size);
}

bool blob_equal(const Blob *a, const Blob *b) {
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

Blob *blob_ref(Blob *blob) {
    ((OwnedBlob *)blob)->owners++;
    return blob;
}

void blob_unref(Blob *blob) {
    if (blob && --((OwnedBlob *)blob)->owners == 0) {
        free((void *)blob->data);
        free(blob);
    }
}
