#include "os/cli.h"

#include "base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static char **fail_usage(const CliUsage *usage, const char *problem, Error **error) {
    error_put(error, ERROR_USAGE, "%s; see `%s --help`", problem, usage->name);
    return NULL;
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
        return fail_usage(usage, problem->message, error);
    }
    if (version) {
        printf("%s %s\n", usage->name, GHOSTCLIMB_VERSION);
        exit(EXIT_SUCCESS);
    }
    int count = operands ? (int)g_strv_length(operands) : 0;
    if (count < usage->min_operands) {
        AUTO_FREE char *missing = g_strconcat("expected ", usage->operands, NULL);
        return fail_usage(usage, missing, error);
    }
    if (operands && count > usage->max_operands) {
        AUTO_FREE char *extra = g_strdup_printf("unexpected '%s'", operands[usage->max_operands]);
        return fail_usage(usage, extra, error);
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

int cli_fail(const Error *error) {
    cli_say("%s", error->message);
    return error_exit_status(error);
}
