/* cmocka, with the headers that it needs first, and assertions about errors. */
#pragma once

#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka 2 deprecates assert_in_range(), whose successors cmocka 1 lacks. 2.0 misspells the switch.
 */
#define CMOCKA_DISABLE_DEPRECATION_WARNINGS
#define CMOCKA_DISABLE_DEPRECTATION_WARNINGS
#include <cmocka.h>
#undef stop /* a macro of cmocka 2, which would clash with the tests' own functions */

/* Fails with the error's message, if there is one. */
void assert_no_error(const Error *error);
/* Expects this code and these words in the message, then clears the error. */
void assert_error(Error **error, ErrorCode code, const char *words);
void assert_contains(const char *text, const char *words);
