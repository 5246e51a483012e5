/* Failures that bad data or the outside world can cause, as a GError: a code for programs, and a
 * message that a person can act on. Our own bugs are asserts instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define GHOSTCLIMB_ERROR (error_domain())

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

GQuark error_domain(void);

/* Sets *error and returns false, so that a check reads `return error_set(error, ...)`. */
#define error_set(error, code, ...) (g_set_error(error, GHOSTCLIMB_ERROR, code, __VA_ARGS__), false)

/* Another library's error counts as ERROR_IO. */
ErrorCode error_code(const GError *error);
/* The code as one word for scripts, such as "newer_version". */
const char *error_reason(const GError *error);
int error_exit_status(const GError *error);
