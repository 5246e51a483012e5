/* What every program's command line shares: options, --help, --version, errors and progress. */
#pragma once

#include "base/error.h"

#include <glib.h>

typedef struct {
    const char *name;     /* "ghostclimb-replay verify" */
    const char *operands; /* "RUN..." */
    const char *summary;
    const char *examples; /* shown last by --help; one or more indented lines */
    int min_operands, max_operands;
} CliUsage;

/* Parses argv[1..] and returns the operands, to be freed with g_strfreev(). Exits on --help and
 * --version. Declare text options as G_OPTION_ARG_FILENAME, which passes bytes through whatever
 * the locale. `options` may be NULL. */
char **cli_parse(const CliUsage *usage, const GOptionEntry *options, char **argv, Error **error);

/* Prints a line of results on standard output, made printable. */
void cli_print(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints "program: message" on standard error, made printable. */
void cli_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Call last, as results may be waiting in a buffer. */
bool cli_flush_results(Error **error);

/* Says the error and returns the exit status for it. */
int cli_fail(const Error *error);

/* A line of progress on standard error, which a terminal shows in place. One thread. */
typedef struct {
    bool on_terminal;
    bool results_on_terminal; /* standard output goes to one too, so clear before printing */
    bool in_logs;             /* elsewhere than on a terminal, print a line now and then */
    bool shown;
    gint64 next_us;
} Progress;

Progress progress_start(bool in_logs);
/* Does nothing if it was called a moment ago. */
void progress_show(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);
/* Call before printing anything else. */
void progress_clear(Progress *progress);
