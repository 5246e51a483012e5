/* The bytes that a run is written down in while it is played, and until a server has judged it.
 *
 * A journal is a series of records: a varint length, that many bytes, and their CRC-32, little-
 * endian. So a torn end loses only itself. The first holds the version and the origin as varints,
 * the destination as a blob, and the course; the others hold spans. See docs/formats.md. */
#pragma once

#include "replay/run.h"

enum {
    JOURNAL_DESTINATION_SIZE = 48
};

/* A journal with the keys so far. `destination` names the server that the run is meant for. */
Blob *journal_encode(const Course *course, RunOrigin origin, const char *destination,
                     Inputs inputs);
/* More keys, to be appended. */
Blob *journal_encode_keys(Inputs inputs);

/* The run up to the first damaged record. Fails if that leaves no ticks. */
Run *journal_decode(const void *data, size_t size, char destination[JOURNAL_DESTINATION_SIZE],
                    Error **error);
