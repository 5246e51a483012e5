#include "inspect/trace_reader.h"

#include "base/number.h"
#include "inspect/input_log.h"
#include "inspect/run_file.h"
#include "os/json.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

#define SEPARATORS ",;\t"

struct TraceReader {
    const char *name;
    GPtrArray *columns;
    int tick_column;
    TraceFormat format; /* of a saved trace, only `json` is used */

    Clip *clip;
    Moments moments;

    FILE *stream;
    char separator;  /* of CSV: a spreadsheet may have saved it with semicolons or tabs */
    GString *buffer; /* what is read from the stream; its lines start at `at` */
    size_t at;
    unsigned lines;
    TraceLine first_row; /* of JSON, which gave the columns and is still to be returned */
};

static bool fill(TraceReader *reader, Error **error) {
    char block[16384];
    size_t size = fread(block, 1, sizeof block, reader->stream);
    g_string_append_len(reader->buffer, block, (gssize)size);
    return !ferror(reader->stream) ||
           error_set(error, ERROR_IO, "cannot read %s: %s", reader->name, g_strerror(errno));
}

static bool fail_at(const TraceReader *reader, unsigned line, const char *what, Error **error) {
    return error_set(error, ERROR_MALFORMED, "%s:%u: expected %s", reader->name, line, what);
}

/* The next line that has more than blanks and separators. */
static bool next_saved_line(TraceReader *reader, TraceLine *line, Error **error) {
    GString *buffer = reader->buffer;
    do {
        if (buffer->len - reader->at <= TRACE_LINE_SIZE && !feof(reader->stream)) {
            g_string_erase(buffer, 0, (gssize)reader->at);
            reader->at = 0;
            if (!fill(reader, error)) {
                return false;
            }
        }
        if (reader->at == buffer->len) {
            return false;
        }
        const char *start = buffer->str + reader->at;
        size_t length = strcspn(start, "\r\n");
        line->number = ++reader->lines;
        bool at_end = reader->at + length == buffer->len;
        if (length >= TRACE_LINE_SIZE || (!start[length] && !at_end)) {
            return fail_at(reader, line->number, "a line of text under 4096 bytes", error);
        }
        memcpy(line->text, start, length);
        line->text[length] = '\0';
        reader->at += length + !at_end + (start[length] == '\r' && start[length + 1] == '\n');
    } while (!line->text[strspn(line->text, " " SEPARATORS)]);
    return true;
}

/* Cuts a line into cells, and returns how many there are. None of ours holds a separator, so any
 * other comma is a decimal point. */
static int split_csv(const TraceReader *reader, const char *line, TraceRow *row) {
    int count = 0;
    g_strlcpy(row->text, line, sizeof row->text);
    for (char *cell = row->text, *next; cell; cell = next, count++) {
        if ((next = strchr(cell, reader->separator))) {
            *next++ = '\0';
        }
        if (count < TRACE_MAX_COLUMNS) {
            row->cells[count] = g_strstrip(g_strdelimit(g_strdelimit(cell, ",", '.'), "\"", ' '));
        }
    }
    return count;
}

static bool split_json(const TraceReader *reader, const char *line, TraceRow *row) {
    AUTO(json_t) object = json_loads(line, 0, NULL);
    size_t used = 0;
    for (guint i = 0; i < reader->columns->len; i++) {
        const json_t *value = json_object_get(object, reader->columns->pdata[i]);
        char *cell = row->text + used;
        size_t room = sizeof row->text - used;
        if (json_is_number(value)) {
            used += (size_t)g_snprintf(cell, room, json_is_real(value) ? "%.3f" : "%.0f",
                                       json_number_value(value));
        } else if (json_is_string(value) || json_is_null(value)) {
            used += g_strlcpy(cell, json_is_null(value) ? "" : json_string_value(value), room);
        } else {
            return false;
        }
        if (++used >= sizeof row->text) {
            return false;
        }
        row->cells[i] = cell;
    }
    return true;
}

bool trace_reader_split(const TraceReader *reader, const TraceLine *line, TraceRow *row,
                        Error **error) {
    if (reader->format.json ? !split_json(reader, line->text, row)
                            : split_csv(reader, line->text, row) != (int)reader->columns->len) {
        return fail_at(reader, line->number, "the same fields as on the first line", error);
    }
    guint64 tick = 0;
    if (!number_parse(row->cells[reader->tick_column], 0, UINT32_MAX, &tick)) {
        return fail_at(reader, line->number, "a whole number as the tick", error);
    }
    row->tick = (uint32_t)tick;
    return true;
}

static void read_json_columns(TraceReader *reader, const char *line) {
    AUTO(json_t) object = json_loads(line, 0, NULL);
    for (void *it = json_object_iter(object); it; it = json_object_iter_next(object, it)) {
        g_ptr_array_add(reader->columns, text_copy(json_object_iter_key(it)));
    }
}

static void read_csv_columns(TraceReader *reader, const char *line) {
    TraceRow row;
    const char *separator = strpbrk(line, SEPARATORS);
    reader->separator = *(separator ? separator : ",");
    int count = split_csv(reader, line, &row);
    for (int i = 0; count <= TRACE_MAX_COLUMNS && i < count; i++) {
        g_ptr_array_add(reader->columns, g_ascii_strdown(row.cells[i], -1));
    }
}

static bool open_saved(TraceReader *reader, Error **error) {
    TraceLine line;
    if (!next_saved_line(reader, &line, error)) {
        return false;
    }
    if (reader->format.json) {
        read_json_columns(reader, line.text);
        reader->first_row = line;
    } else {
        read_csv_columns(reader, line.text);
    }
    reader->tick_column = terms_find(trace_reader_columns(reader), "tick");
    return (reader->tick_column >= 0 && reader->columns->len <= TRACE_MAX_COLUMNS) ||
           fail_at(reader, line.number, "a trace with `tick` among at most 100 fields", error);
}

static void use_format(TraceReader *reader, TraceFormat format) {
    reader->format = format;
    g_ptr_array_set_size(reader->columns, 0);
    for (size_t i = 0; i < format.count; i++) {
        g_ptr_array_add(reader->columns, text_copy(format.columns[i]->name));
    }
    reader->tick_column = terms_find(trace_reader_columns(reader), "tick");
    clip_moments(reader->clip, &reader->moments, fields_need_invariants(format.chosen));
}

static bool open_run(TraceReader *reader, const char *path, Error **error) {
    while (!feof(reader->stream) && reader->buffer->len <= INPUT_LOG_MAX_SIZE) {
        if (!fill(reader, error)) {
            return false;
        }
    }
    AUTO(Blob) bytes = blob_copy(reader->buffer->str, reader->buffer->len);
    reader->clip = run_file_parse_clip(bytes, path, NULL, error);
    if (reader->clip) {
        TraceFormat format = {0};
        trace_format_choose(&format, "default", NULL);
        use_format(reader, format);
    }
    return reader->clip != NULL;
}

/* Of the fields' names only `platform` starts a line of an input log, and there a space follows. */
static bool starts_with_field(const char *text) {
    if (g_ascii_strncasecmp(text, "platform ", strlen("platform ")) == 0) {
        return false;
    }
    text += *text == '"';
    AUTO_FREE char *word = g_strndup(text, strcspn(text, SEPARATORS "\" \r\n"));
    return field_find(word) != NULL;
}

static bool open_either(TraceReader *reader, const char *path, Error **error) {
    reader->at = terms_bom_size(reader->buffer->str);
    const char *start = reader->buffer->str + reader->at;
    start += strspn(start, "\r\n");
    reader->format.json = *start == '{';
    return reader->format.json || starts_with_field(start) ? open_saved(reader, error)
                                                           : open_run(reader, path, error);
}

TraceReader *trace_reader_open(FILE *stream, const char *path, Error **error) {
    AUTO(TraceReader) reader = memory_new(TraceReader, 1);
    reader->name = run_file_name(path);
    reader->columns = g_ptr_array_new_with_free_func(free);
    reader->stream = stream;
    reader->separator = ',';
    reader->buffer = g_string_new(NULL);
    return fill(reader, error) && open_either(reader, path, error) ? TAKE(reader) : NULL;
}

Clip *trace_reader_clip(const TraceReader *reader) {
    return reader->clip;
}

Terms trace_reader_columns(const TraceReader *reader) {
    return (Terms){(const char *const *)reader->columns->pdata, (int)reader->columns->len};
}

static void copy_columns(TraceReader *reader, const TraceReader *saved) {
    TraceFormat format = {.json = saved->format.json};
    for (guint i = 0; i < saved->columns->len; i++) {
        const Field *field = field_find(saved->columns->pdata[i]);
        if (field) {
            trace_format_add(&format, field);
        }
    }
    use_format(reader, format);
}

bool trace_reader_match(TraceReader *a, TraceReader *b) {
    if (!a->clip != !b->clip) {
        copy_columns(a->clip ? a : b, a->clip ? b : a);
    }
    bool same = a->format.json == b->format.json && a->separator == b->separator &&
                a->columns->len == b->columns->len;
    for (guint i = 0; same && i < a->columns->len; i++) {
        same = strcmp(a->columns->pdata[i], b->columns->pdata[i]) == 0;
    }
    return same;
}

void trace_reader_skip(TraceReader *reader, uint32_t rows) {
    moments_skip(&reader->moments, rows);
}

bool trace_reader_next(TraceReader *reader, TraceLine *line, Error **error) {
    if (*reader->first_row.text) {
        *line = reader->first_row;
        *reader->first_row.text = '\0';
        return true;
    }
    if (!reader->clip) {
        return next_saved_line(reader, line, error);
    }
    const Moment *moment = moments_next(&reader->moments);
    if (moment) {
        line->number = moment->state.tick;
        trace_write_row(line->text, &reader->format, moment);
    }
    return moment != NULL;
}

void trace_reader_free(TraceReader *reader) {
    RELEASE(reader->clip, clip_unref);
    if (reader->stream != stdin) {
        fclose(reader->stream);
    }
    g_ptr_array_unref(reader->columns);
    g_string_free(reader->buffer, TRUE);
    free(reader);
}
