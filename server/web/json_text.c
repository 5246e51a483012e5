#include "web/json_text.h"

enum {
    USUAL_BYTES = 16 * 1024
};

static void append_string(GString *text, const char *string, size_t size) {
    static const char special[] = "\"\\\b\f\n\r\t";
    g_string_append_c(text, '"');
    const char *plain = string;
    for (const char *at = string; at < string + size; at++) {
        if ((guchar)*at >= ' ' && *at != '"' && *at != '\\') {
            continue;
        }
        string_append(text, plain, (size_t)(at - plain));
        plain = at + 1;
        const char *found = memchr(special, *at, sizeof special - 1);
        if (found) {
            g_string_append_printf(text, "\\%c", "\"\\bfnrt"[found - special]);
        } else {
            g_string_append_printf(text, "\\u%04X", (unsigned)*at);
        }
    }
    string_append(text, plain, (size_t)(string + size - plain));
    g_string_append_c(text, '"');
}

static void append_value(GString *text, const json_t *value);

static void append_object(GString *text, json_t *object) {
    g_string_append_c(text, '{');
    for (void *member = json_object_iter(object); member;) {
        append_string(text, json_object_iter_key(member), json_object_iter_key_len(member));
        g_string_append_c(text, ':');
        append_value(text, json_object_iter_value(member));
        member = json_object_iter_next(object, member);
        string_append(text, ",", member != NULL);
    }
    g_string_append_c(text, '}');
}

static void append_value(GString *text, const json_t *value) {
    if (json_is_object(value)) {
        append_object(text, (json_t *)value);
    } else if (json_is_array(value)) {
        g_string_append_c(text, '[');
        for (size_t i = 0; i < json_array_size(value); i++) {
            string_append(text, ",", i > 0);
            append_value(text, json_array_get(value, i));
        }
        g_string_append_c(text, ']');
    } else if (json_is_string(value)) {
        append_string(text, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        json_append_integer(text, json_integer_value(value));
    } else {
        g_assert(!json_is_real(value));
        g_string_append(text, json_is_true(value)    ? "true"
                              : json_is_false(value) ? "false"
                                                     : "null");
    }
}

GString *json_to_text(const json_t *value) {
    GString *text = g_string_sized_new(USUAL_BYTES);
    append_value(text, value);
    return g_string_append_c(text, '\n');
}

json_t *json_take_string(char *text) {
    json_t *string = json_string(text);
    g_free(text);
    return string;
}

void json_append_integer(GString *text, json_int_t number) {
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits;
    char *at = end;
    for (guint64 left = number < 0 ? 0 - (guint64)number : (guint64)number; left > 0 || at == end;
         left /= 10) {
        *--at = (char)('0' + left % 10);
    }
    if (number < 0) {
        *--at = '-';
    }
    string_append(text, at, (size_t)(end - at));
}
