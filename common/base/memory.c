#include "base/memory.h"

#include <string.h>

static void *insist(void *memory) {
    if (!memory) {
        abort();
    }
    return memory;
}

void *memory_alloc_array(size_t count, size_t size) {
    return insist(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *memory, size_t size) {
    return insist(realloc(memory, size ? size : 1));
}

void *memory_copy(const void *data, size_t size) {
    void *copy = memory_resize(NULL, size);
    return size ? memcpy(copy, data, size) : copy;
}
