#include "os/ini.h"

#include "base/terms.h"

#include <string.h>

static bool is_space(const char *text) {
    return g_unichar_isspace(g_utf8_get_char(text));
}

/* Unlike g_strstrip(), it knows the no-break spaces of text that was copied from a web page. */
static char *skip_space(char *text) {
    while (is_space(text)) {
        text = g_utf8_next_char(text);
    }
    return text;
}

/* In place. */
static char *trim(char *text) {
    text = skip_space(text);
    char *end = text + strlen(text);
    while (end > text && is_space(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    *end = '\0';
    return text;
}

static bool ends_line(char *text) {
    return strchr("#;", *skip_space(text)) != NULL; /* the end of the text matches too */
}

/* `text` is never the start of its line. */
static void cut_comment(char *text) {
    while ((text = strpbrk(text, "#;")) && !is_space(g_utf8_prev_char(text))) {
        text++;
    }
    if (text) {
        *text = '\0';
    }
}

/* The quote that closes the one at `open`, or NULL. */
static char *find_closing_quote(char *open) {
    char *close = strchr(open + 1, *open);
    while (close && close[1] == *open) {
        close = strchr(close + 2, *open);
    }
    return close;
}

/* In place. */
static char *unquote(char *open, const char *close) {
    char *out = open + 1;
    for (const char *at = open + 1; at < close; at += *at == *open ? 2 : 1) {
        *out++ = *at;
    }
    *out = '\0';
    return open + 1;
}

/* In place. Quotes around only a part of the value stay in it, as does a lone apostrophe. */
static char *parse_value(char *text, const char *quotes, Error **error) {
    char *start = skip_space(text);
    bool opens_quote = *start && strchr(quotes, *start);
    char *close = opens_quote ? find_closing_quote(start) : NULL;
    if (close && ends_line(close + 1)) {
        return unquote(start, close);
    }
    if (opens_quote && *start == '"' && !close) {
        return error_null(error, ERROR_USAGE, "the value's quote is never closed; end it with \"");
    }
    cut_comment(close ? close : start);
    return trim(start);
}

static bool read_line(const IniReader *reader, char *line, const char **section, Error **error) {
    if (ends_line(line)) {
        return true;
    }
    bool is_heading = *line == '[';
    char *mark = strpbrk(line, is_heading ? "]" : "=:");
    if (!mark || (is_heading && !ends_line(mark + 1))) {
        return error_set(error, ERROR_USAGE, "expected `[section]` or `name = value`");
    }
    const char *value = is_heading ? "" : parse_value(mark + 1, reader->quotes, error);
    *mark = '\0';
    if (is_heading) {
        *section = trim(line + 1);
        return true;
    }
    return value && reader->take(reader->context, *section, trim(line), value, error);
}

void ini_read(const IniReader *reader, const char *data, size_t size, TextList *problems) {
    data = size > 0 ? data : "";
    if (!g_utf8_validate_len(data, size, NULL)) {
        text_list_add(problems, "%s is not UTF-8 text; save it as UTF-8", reader->path);
        return;
    }
    AUTO_FREE char *text = g_strndup(data, size);
    const char *section = "";
    char *line = text + terms_bom_size(text);
    for (unsigned number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        *end = '\0';
        AUTO(Error) error = NULL;
        if (!read_line(reader, skip_space(line), &section, &error)) {
            text_list_add(problems, "%s:%u: %s", reader->path, number, error->message);
        }
        line = next;
    }
}

bool ini_parse_switch(const char *value, bool *on) {
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    int index = terms_find((Terms)TERMS(words), value);
    if (index >= 0) {
        *on = index % 2;
    }
    return index >= 0;
}

void ini_append_value(GString *text, const char *value) {
    AUTO_FREE char *line = g_strdelimit(g_utf8_make_valid(value, -1), "\r\n", ' ');
    bool quoted = strpbrk(line, "#;\"") ||
                  (*line && (is_space(line) || is_space(g_utf8_prev_char(line + strlen(line)))));
    g_autoptr(GString) escaped = g_string_new(line);
    g_string_replace(escaped, "\"", "\"\"", 0);
    g_string_append_printf(text, quoted ? "\"%s\"" : "%s", escaped->str);
}
