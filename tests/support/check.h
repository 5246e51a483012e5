/* cmocka, with the headers that it needs first, and assertions about errors. */
#pragma once

#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Fails with the error's message, if there is one. */
void assert_no_error(const Error *error);
/* Expects this code and these words in the message, then clears the error. */
void assert_error(Error **error, ErrorCode code, const char *words);
void assert_contains(const char *text, const char *words);
