/* Files compiled into a program by CMake's gc_embed(), so that it finds them from any folder. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A table of these ends with a NULL name. */
typedef struct {
    const char *name;    /* without its folder */
    const uint8_t *data; /* followed by a NUL, which `size` leaves out */
    size_t size;
} EmbeddedFile;

/* Returns NULL if the table has no such file. */
const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *name);
