/* A file that others can tell is still being written, until its process closes it or dies. This is
 * the profile's only code that is particular to the operating system. All of it waits for the disk.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct LockedFile LockedFile;

/* NULL if it cannot be made. */
LockedFile *locked_file_create(const char *path);
/* Durable once it returns true. */
bool locked_file_append(LockedFile *file, const void *data, size_t size);
void locked_file_close(LockedFile *file);

bool locked_file_is_held(const char *path);
