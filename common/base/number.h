/* Whole numbers from text: digits and nothing else, so no sign, space or prefix. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* False, and `value` stays as it was, unless the number is in the range. */
bool number_parse(const char *text, uint64_t least, uint64_t most, uint64_t *value);
bool number_parse_hex(const char *text, uint64_t *value);
