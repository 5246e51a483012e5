/* Allocation, and freeing at the end of a scope.
 *
 * Every input has a limit, so running out of memory is not an error to handle: it aborts. All
 * memory is freed with free(), whether it came from here or from GLib. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

/* Zeroed, and never NULL. */
void *memory_alloc_array(size_t count, size_t size);
#define memory_alloc(size) memory_alloc_array(1, size)
#define memory_new(Type, count) ((Type *)memory_alloc_array(count, sizeof(Type)))
void *memory_copy(const void *data, size_t size);
void *memory_resize(void *memory, size_t size);

/* `AUTO(Run) run = ...` is a pointer that is released when its scope ends, unless it is NULL. A
 * type's header says how, with DEFINE_AUTO. */
#define AUTO(Type) __attribute__((cleanup(auto_release_##Type))) Type *
#define DEFINE_AUTO(Type, release)                                                                 \
    static inline __attribute__((unused)) void auto_release_##Type(Type **pointer) {               \
        if (*pointer) {                                                                            \
            release(*pointer);                                                                     \
        }                                                                                          \
    }

/* The same for a struct that is held by value. */
#define AUTO_CLEAR(Type) __attribute__((cleanup(auto_clear_##Type))) Type
#define DEFINE_AUTO_CLEAR(Type, clear)                                                             \
    static inline __attribute__((unused)) void auto_clear_##Type(Type *value) {                    \
        clear(value);                                                                              \
    }

/* The same for plain memory: `AUTO_FREE char *text = ...`. */
#define AUTO_FREE __attribute__((cleanup(auto_free)))
static inline void auto_free(void *pointer) {
    free(*(void **)pointer);
}

/* Moves ownership out of a pointer variable, and leaves it NULL. */
#define TAKE(pointer)                                                                              \
    __extension__({                                                                                \
        __typeof__(pointer) *place_ = &(pointer), taken_ = *place_;                                \
        *place_ = NULL;                                                                            \
        taken_;                                                                                    \
    })

/* Releases what a pointer variable holds, if anything, and leaves it NULL. */
#define RELEASE(pointer, release)                                                                  \
    __extension__({                                                                                \
        __typeof__(pointer) released_ = TAKE(pointer);                                             \
        released_ ? (void)release(released_) : (void)0;                                            \
    })
