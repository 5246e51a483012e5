/* Growable arrays and hash maps, from stb_ds. An array is a plain pointer that starts as NULL:
 * arrput(), arrlenu(), arrdel(), arrfree(). Making a map changes a seed that all maps share, so
 * only the game's one thread may use maps. */
#pragma once

#include "base/memory.h"

#define typeof __typeof__
#define STBDS_REALLOC(context, memory, size) memory_resize(memory, size)
#define STBDS_FREE(context, memory) free(memory)
#include <stb_ds.h>

/* `AUTO_ARRAY int *numbers = NULL;` is freed when its scope ends. What its items hold is not. */
#define AUTO_ARRAY __attribute__((cleanup(auto_free_array)))
static inline void auto_free_array(void *array) {
    arrfree(*(void **)array); /* compilers let only void * alias every other pointer */
}
