/* Ids and keys as text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Writes two lower-case digits a byte, and a NUL. Returns `text`. */
const char *hex_format(char *text, const uint8_t *bytes, size_t size);
/* False unless the text is exactly that many bytes, in either case. */
bool hex_parse(uint8_t *bytes, size_t size, const char *text);
