#include "os/cli.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum {
    TERMINAL_PAUSE_US = G_USEC_PER_SEC / 10,
    LOG_PAUSE_US = 2 * G_USEC_PER_SEC
};

PRINTF_LIKE(3, 4)
static char **fail_usage(const CliUsage *usage, Error **error, const char *format, ...) {
    AUTO_FREE char *problem = TEXT_FORMAT_ARGUMENTS(format);
    return error_null(error, ERROR_USAGE, "%s; see `%s --help`", problem, usage->name);
}

char **cli_parse(const CliUsage *usage, const GOptionEntry *options, char **argv, Error **error) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* GLib prints --help in the locale's character set */
    g_set_prgname(usage->name);

    gboolean version = FALSE;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry shared[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Show the version", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, usage->operands},
        G_OPTION_ENTRY_NULL,
    };
    AUTO_FREE char *examples = g_strconcat("Examples:\n", usage->examples, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, examples);
    if (options) {
        g_option_context_add_main_entries(context, options, NULL);
    }
    g_option_context_add_main_entries(context, shared, NULL);

    g_auto(GStrv) arguments = g_strdupv(argv);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &arguments, &problem)) {
        return fail_usage(usage, error, "%s", problem->message);
    }
    if (version) {
        printf("%s %s\n", usage->name, GHOSTCLIMB_VERSION);
        exit(EXIT_SUCCESS);
    }
    int count = operands ? (int)g_strv_length(operands) : 0;
    if (count < usage->min_operands) {
        return fail_usage(usage, error, "expected %s", usage->operands);
    }
    if (operands && count > usage->max_operands) {
        return fail_usage(usage, error, "unexpected '%s'", operands[usage->max_operands]);
    }
    return operands ? TAKE(operands) : g_new0(char *, 1);
}

void cli_print(const char *format, ...) {
    AUTO_FREE char *line = TEXT_FORMAT_ARGUMENTS(format);
    AUTO_FREE char *printable = text_printable(line);
    puts(printable);
}

void cli_say(const char *format, ...) {
    AUTO_FREE char *message = TEXT_FORMAT_ARGUMENTS(format);
    AUTO_FREE char *printable = text_printable(message);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), printable);
}

bool cli_flush_results(Error **error) {
    if (fflush(stdout) != 0) {
        return error_set(error, ERROR_IO, "cannot write the results: %s", g_strerror(errno));
    }
    /* Why an earlier write failed is no longer known. */
    return !ferror(stdout) || error_set(error, ERROR_IO, "cannot write all of the results");
}

int cli_fail(const Error *error) {
    cli_say("%s", error->message);
    return error_exit_status(error);
}

Progress progress_start(bool in_logs) {
    return (Progress){.on_terminal = isatty(STDERR_FILENO),
                      .results_on_terminal = isatty(STDOUT_FILENO),
                      .in_logs = in_logs};
}

void progress_show(Progress *progress, const char *format, ...) {
    gint64 now_us = g_get_monotonic_time();
    if (now_us < progress->next_us || !(progress->on_terminal || progress->in_logs)) {
        return;
    }
    progress->next_us = now_us + (progress->on_terminal ? TERMINAL_PAUSE_US : LOG_PAUSE_US);
    AUTO_FREE char *text = TEXT_FORMAT_ARGUMENTS(format);
    if (progress->on_terminal) {
        fprintf(stderr, ERASE_LINE "%s", text);
        progress->shown = true;
    } else {
        cli_say("%s", text);
    }
}

void progress_clear(Progress *progress) {
    if (progress->shown) {
        fputs(ERASE_LINE, stderr);
        progress->shown = false;
    }
}
