/* Room on a disk. Any thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t size, free; /* bytes; `free` is what an ordinary user may take */
} DiskSpace;

/* Of the disk that holds `path`. One that gives no figures counts as huge and empty. */
DiskSpace disk_space(const char *path);

/* Makes a private file, and grows or cuts it until it takes up `bytes` of the disk. What it holds
 * does not matter. If it cannot grow that far, it stays as it was. */
bool disk_occupy(const char *path, uint64_t bytes);
/* The size of such a file, or 0 if there is none. */
uint64_t disk_occupied(const char *path);
