/* The .ghost format: a run's content, compressed, versioned and checksummed. docs/formats.md gives
 * the layout. Compressed bytes differ between zlib versions, so identify a run by Run.bytes. */
#pragma once

#include "replay/run.h"

enum {
    GHOST_FILE_VERSION = 1,
    GHOST_FILE_MAX_SIZE = CONTENT_MAX_SIZE + 4096
};

/* True if the bytes start as a .ghost file does, however they go on. */
bool ghost_file_sniff(const void *data, size_t size);

Blob *ghost_file_encode(const Run *run);
/* Does not verify the run. */
Run *ghost_file_decode(const void *data, size_t size, Error **error);

Run *ghost_file_load(const char *path, Error **error);
/* Writes atomically. */
bool ghost_file_save(const Run *run, const char *path, Error **error);
