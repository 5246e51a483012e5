#include "web/templates/json_text.h"

enum {
    USUAL_BYTES = 16 * 1024
};

GString *json_to_text(const json_t *value) {
    GString *text = g_string_sized_new(USUAL_BYTES);
    size_t size = json_dumpb(value, text->str, USUAL_BYTES, JSON_COMPACT);
    g_string_set_size(text, size);
    if (size > USUAL_BYTES) {
        json_dumpb(value, text->str, size, JSON_COMPACT);
    }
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
