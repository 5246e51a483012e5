#include "web/runtime/module.h"

#include "base/memory.h"

void *module_alloc(size_t size) {
    return memory_alloc(size);
}

void module_free(void *memory) {
    free(memory);
}
