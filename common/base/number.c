#include "base/number.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* GLib's parsers are no use here: their first call can fail if it races another thread's. */
static bool parse_digits(const char *text, const char *digits, int base, uint64_t *value) {
    errno = 0;
    *value = strtoull(text, NULL, base);
    return errno == 0 && *text && text[strspn(text, digits)] == '\0';
}

bool number_parse(const char *text, uint64_t least, uint64_t most, uint64_t *value) {
    uint64_t parsed = 0;
    if (!parse_digits(text, "0123456789", 10, &parsed) || parsed < least || parsed > most) {
        return false;
    }
    *value = parsed;
    return true;
}

bool number_parse_hex(const char *text, uint64_t *value) {
    return parse_digits(text, "0123456789abcdefABCDEF", 16, value);
}
