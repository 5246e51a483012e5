/* The input log: a run as text, which people write and edit. docs/debugging.md gives the format.
 *
 *     course classic:42
 *     30 right
 *     1 right jump
 *     expect pose == jump
 *
 * A log holds keys and no checks, so its run is whatever this build makes of those keys, and its
 * origin is `edited`. Any thread. */
#pragma once

#include "inspect/expectations.h"

enum {
    INPUT_LOG_MAX_SIZE = 64 * 1024 * 1024 /* six hours with a line for each tick take 23 MB */
};

typedef struct {
    const char *name;           /* for messages, which start "NAME:LINE: " */
    const char *folder;         /* where a map's relative path starts; NULL refuses maps */
    Expectations *expectations; /* receives the log's own; may be NULL */
} LogSource;

/* Refuses a log with a state or a tower of its own, which is no whole run. */
Run *input_log_read(const void *text, size_t size, LogSource source, Error **error);

/* It includes the rules id and a level's boxes, so that any later build plays it alike. */
Blob *input_log_write(const Run *run);
