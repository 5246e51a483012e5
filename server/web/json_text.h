/* jansson, with GLib's strings. */
#pragma once

#include "os/json.h"

#include <glib.h>

/* On one line, with its newline. */
GString *json_to_text(const json_t *value);

/* Frees the text. */
json_t *json_take_string(char *text);

/* In decimal. A page holds hundreds of numbers, for which printf() is too slow. */
void json_append_integer(GString *text, json_int_t number);
