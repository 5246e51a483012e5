#include "support/check.h"

#include <string.h>

void assert_no_error(const Error *error) {
    if (error) {
        fail_msg("unexpected error: %s", error->message);
    }
}

void assert_error(Error **error, ErrorCode code, const char *words) {
    if (!*error) {
        fail_msg("expected an error saying \"%s\"", words);
        return;
    }
    assert_contains((*error)->message, words);
    assert_int_equal((*error)->code, code);
    error_clear(error);
}

void assert_contains(const char *text, const char *words) {
    if (!text || !strstr(text, words)) {
        fail_msg("expected \"%s\" in \"%s\"", words, text ? text : "(null)");
    }
}
