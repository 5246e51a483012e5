/* All of the .ghost format but its compression, which is a platform's: a run's content as raw
 * deflate, with a version, a label and a checksum around it. docs/formats.md gives the layout. */
#pragma once

#include "replay/run.h"

enum {
    GHOST_FILE_VERSION = 1,
    GHOST_FILE_MAX_SIZE = CONTENT_MAX_SIZE + 4096
};

typedef struct {
    char player[RUN_PLAYER_SIZE];
    size_t content_size;
    const uint8_t *packed; /* borrowed */
    size_t packed_size;
} GhostEnvelope;

/* True if the bytes start as a .ghost file does, however they go on. */
bool ghost_file_sniff(const void *data, size_t size);

/* crc32_of(), or zlib's, which is several times quicker. */
typedef uint32_t (*Crc32)(const uint8_t *data, size_t size);

Blob *ghost_envelope_write(const GhostEnvelope *envelope, Crc32 crc_of);
bool ghost_envelope_read(GhostEnvelope *envelope, const uint8_t *data, size_t size, Crc32 crc_of,
                         Error **error);
/* The unverified run. `content` is NULL unless the packed bytes inflated to exactly their size. */
Run *ghost_envelope_run(Blob *content, const char *player, Error **error);
