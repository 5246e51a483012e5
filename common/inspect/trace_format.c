#include "inspect/trace_format.h"

#include <glib.h>

void trace_format_add(TraceFormat *format, const Field *field) {
    if (!(format->chosen & field_bit(field))) {
        format->chosen |= field_bit(field);
        format->columns[format->count++] = field;
    }
}

static void add_group(TraceFormat *format, bool all) {
    for (const Field *field = fields; field < fields + FIELD_COUNT; field++) {
        if (all || !field->on_request) {
            trace_format_add(format, field);
        }
    }
}

bool trace_format_choose(TraceFormat *format, const char *list, Error **error) {
    *format = (TraceFormat){.json = format->json};
    g_auto(GStrv) names = g_strsplit_set(list, ", ", -1);
    for (char **name = names; *name; name++) {
        bool all = g_ascii_strcasecmp(*name, "all") == 0;
        if (all || g_ascii_strcasecmp(*name, "default") == 0) {
            add_group(format, all);
        } else if (**name) {
            const Field *field = field_parse(*name, error);
            if (!field) {
                return false;
            }
            trace_format_add(format, field);
        }
    }
    return format->count > 0 || terms_expected("a list of fields, such as tick,x,y", list, error);
}

/* Drops the comma that follows the last column. */
static size_t end_line(char *line, char *end, const char *closing) {
    return (size_t)(g_stpcpy(end - 1, closing) - line);
}

size_t trace_write_header(char line[TRACE_LINE_SIZE], const TraceFormat *format) {
    char *out = line;
    for (size_t i = 0; i < format->count; i++) {
        out = g_stpcpy(out, format->columns[i]->name);
        *out++ = ',';
    }
    return end_line(line, out, "");
}

/* Names and values are our own words and numbers, which need no escaping. */
static char *write_member(char *out, const Field *field, const Moment *moment) {
    *out++ = '"';
    out = g_stpcpy(g_stpcpy(out, field->name), "\":");
    if (field_is_number(field)) {
        char *end = field_write(out, field, moment);
        return end > out ? end : g_stpcpy(out, "null");
    }
    *out++ = '"';
    out = field_write(out, field, moment);
    *out++ = '"';
    return out;
}

size_t trace_write_row(char line[TRACE_LINE_SIZE], const TraceFormat *format,
                       const Moment *moment) {
    char *out = g_stpcpy(line, format->json ? "{" : "");
    for (size_t i = 0; i < format->count; i++) {
        const Field *field = format->columns[i];
        out = format->json ? write_member(out, field, moment) : field_write(out, field, moment);
        *out++ = ',';
    }
    return end_line(line, out, format->json ? "}" : "");
}
