/* jansson, with GLib's strings. */
#pragma once

#include "os/json.h"

#include <glib.h>
#include <string.h>

/* On one line, with its newline. */
GString *json_to_text(const json_t *value);

/* Frees the text. */
json_t *json_take_string(char *text);

/* g_string_append_len() spends more on its checks than on the few bytes that most pieces have. */
static inline void string_append(GString *text, const char *piece, size_t size) {
    if (text->len + size < text->allocated_len) {
        memcpy(text->str + text->len, piece, size);
        text->len += size;
        text->str[text->len] = '\0';
    } else {
        g_string_append_len(text, piece, (gssize)size);
    }
}

/* In decimal. A page holds hundreds of numbers, for which printf() is too slow. */
void json_append_integer(GString *text, json_int_t number);
