/* Whole files in and out, with a size limit one way and atomicity the other. */
#pragma once

#include "base/error.h"

enum {
    FILE_MODE_PRIVATE = 0600,
    FILE_MODE_SHARED = 0666
};

/* Reads a file or a pipe; "-" is standard input. Past `limit` bytes it stops with ERROR_TOO_LARGE.
 */
GBytes *file_read(const char *path, size_t limit, GError **error);

/* Replaces a file durably: a crash leaves the old content or the new, never a mixture. A link
 * stays, and leads to the new file. A pipe or a device stays, and is written to. */
bool file_write(const char *path, const void *data, size_t size, int mode, GError **error);

/* Removes a folder with all that is in it. It follows no links. */
bool file_remove_tree(const char *path);
