/* jansson, with GLib's clean-up and strings. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static inline int json_append_piece(const char *piece, size_t size, void *text) {
    g_string_append_len(text, piece, (gssize)size);
    return 0;
}

/* On one line, with its newline. */
static inline GString *json_to_text(const json_t *value) {
    GString *text = g_string_new(NULL);
    json_dump_callback(value, json_append_piece, text, JSON_COMPACT);
    return g_string_append_c(text, '\n');
}

/* Frees the text. */
static inline json_t *json_take_string(char *text) {
    json_t *string = json_string(text);
    g_free(text);
    return string;
}
