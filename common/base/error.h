/* Failures that bad data or the outside world can cause, as an Error: a code for programs, and a
 * message that a person can act on. Our own bugs are asserts instead. */
#pragma once

#include "base/text.h"

typedef enum {
    /* The job could not be tried. Programs exit with 2. */
    ERROR_USAGE,   /* a wrong argument or setting */
    ERROR_IO,      /* a file or database cannot be read or written */
    ERROR_NETWORK, /* a server is unreachable, untrusted or busy */
    /* The data was judged and found wanting. Programs exit with 1. */
    ERROR_NOT_FOUND,
    ERROR_REFUSED,
    ERROR_EMPTY,
    ERROR_TRUNCATED,
    ERROR_DAMAGED,
    ERROR_MALFORMED,
    ERROR_TOO_LARGE,
    ERROR_NEWER_VERSION,
    ERROR_DESYNC,
    ERROR_FALSE_CLAIM,
    ERROR_UNMET,     /* an expectation in an input log */
    ERROR_INVARIANT, /* the simulation did what it never should */
} ErrorCode;

typedef struct {
    ErrorCode code;
    char *message;
} Error;

Error *error_new(ErrorCode code, const char *format, ...) PRINTF_LIKE(2, 3);
void error_free(Error *error);
DEFINE_AUTO(Error, error_free)

/* A function that can fail takes `Error **error` last. That is NULL, if the caller does not want
 * the reason, or points to NULL. Of two errors that are put there, the first stays. */

/* Takes over `cause`, which may be NULL. */
void error_pass(Error **error, Error *cause);
void error_put(Error **error, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same, and is false, so that a check reads `return error_set(error, ...)`. */
#define error_set(error, code, ...) (error_put(error, code, __VA_ARGS__), false)
/* The same, and is NULL. */
#define error_null(error, code, ...) (error_put(error, code, __VA_ARGS__), NULL)
/* Puts words in front of the message, if there is an error. */
void error_prefix(Error **error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_clear(Error **error);

/* The code as one word for scripts, such as "newer_version". */
const char *error_reason(const Error *error);
int error_exit_status(const Error *error);
