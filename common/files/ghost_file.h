/* .ghost files, by zlib. Compressed bytes differ between its versions, so identify a run by
 * Run.bytes. */
#pragma once

#include "replay/ghost_envelope.h"

Blob *ghost_file_encode(const Run *run);
/* Does not verify the run. */
Run *ghost_file_decode(const void *data, size_t size, Error **error);

Run *ghost_file_load(const char *path, Error **error);
/* Writes atomically. */
bool ghost_file_save(const Run *run, const char *path, Error **error);
