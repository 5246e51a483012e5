/* Reads the rows of a saved trace, or those that a run would have, a line at a time. A trace may
 * come from another build, so its columns are only names and its values only text. */
#pragma once

#include "inspect/clip.h"
#include "inspect/trace_format.h"

#include <stdio.h>

enum {
    TRACE_MAX_COLUMNS = 100
};

typedef struct TraceReader TraceReader;

typedef struct {
    char text[TRACE_LINE_SIZE];
    unsigned number; /* in its file */
} TraceLine;

typedef struct {
    uint32_t tick;
    const char *cells[TRACE_MAX_COLUMNS]; /* point into `text` */
    char text[TRACE_LINE_SIZE];
} TraceRow;

/* Takes over the stream, which may be a pipe, and closes it unless it is stdin. Borrows the path.
 */
TraceReader *trace_reader_open(FILE *stream, const char *path, Error **error);

/* Borrowed, or NULL for a saved trace. */
Clip *trace_reader_clip(const TraceReader *reader);
/* The columns' names. */
Terms trace_reader_columns(const TraceReader *reader);

/* Gives a run the columns and the form of a saved trace, as far as this build has them. Returns
 * true if equal lines of the two readers then mean equal rows. Call it before reading. */
bool trace_reader_match(TraceReader *a, TraceReader *b);

/* Passes over a run's first rows, far quicker than reading them. */
void trace_reader_skip(TraceReader *reader, uint32_t rows);

/* False at the end, and with an error. */
bool trace_reader_next(TraceReader *reader, TraceLine *line, Error **error);
bool trace_reader_split(const TraceReader *reader, const TraceLine *line, TraceRow *row,
                        Error **error);

void trace_reader_free(TraceReader *reader);
DEFINE_AUTO(TraceReader, trace_reader_free)
