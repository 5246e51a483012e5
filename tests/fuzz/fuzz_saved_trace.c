/* Two saved traces, with a form feed between them, read and compared. */
#include "fuzz.h"

#include "inspect/trace_diff.h"

#include <string.h>

static void touch_every_cell(const TraceDiff *diff) {
    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < diff->rows[side]->len; i++) {
            const TraceRow *row = diff->rows[side]->pdata[i];
            for (int column = 0; column < diff->column_count; column++) {
                g_assert(strlen(row->cells[diff->columns[column].index[side]]) < TRACE_LINE_SIZE);
            }
        }
    }
}

static void compare(FILE *a_file, FILE *b_file, unsigned context) {
    AUTO(Error) error = NULL;
    AUTO(TraceReader) a = trace_reader_open(a_file, "a", &error);
    AUTO(TraceReader) b = trace_reader_open(b_file, "b", &error);
    AUTO(TraceDiff) diff = a && b ? trace_diff(a, b, context, &error) : NULL;
    g_assert(!diff != !error);
    if (diff) {
        touch_every_cell(diff);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *gap = memchr(data, '\f', size);
    /* Either side may be an input log, but not one that names a file on this machine. */
    if (!gap || memchr(data, '/', size)) {
        return -1;
    }
    size_t first = (size_t)(gap - data);
    FILE *a = fmemopen((void *)data, first, "rb");
    FILE *b = fmemopen((void *)(gap + 1), size - first - 1, "rb");
    compare(a, b, size % 4);
    return 0;
}
