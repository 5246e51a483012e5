/* A trace as text: CSV with a header, or a JSON object on each line. */
#pragma once

#include "inspect/fields.h"

enum {
    TRACE_LINE_SIZE = 4096
};

typedef struct {
    const Field *columns[FIELD_COUNT];
    size_t count;
    FieldSet chosen; /* the same fields */
    bool json;
} TraceFormat;

/* Adds a column, unless it is there already. */
void trace_format_add(TraceFormat *format, const Field *field);
/* Replaces the columns by a list such as "tick,x,y". In it, `default` and `all` stand for those. */
bool trace_format_choose(TraceFormat *format, const char *list, Error **error);

/* Each writes a string with no line ending, and returns its length. */
size_t trace_write_header(char line[TRACE_LINE_SIZE], const TraceFormat *format);
size_t trace_write_row(char line[TRACE_LINE_SIZE], const TraceFormat *format, const Moment *moment);
