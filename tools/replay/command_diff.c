#include "command.h"

#include "inspect/trace_diff.h"

#include <string.h>

static const CliUsage usage = {
    .name = "ghostclimb-replay diff",
    .operands = "A B",
    .summary = "Finds the first tick and the fields at which two runs differ, and says whether\n"
               "their inputs or their simulations did. Either may be a trace that another build\n"
               "saved, as CSV or JSON. Exits with 0 if they are the same, and 1 if not.",
    .examples = "  ghostclimb-replay diff mine.ghost yours.ghost\n"
                "  old/ghostclimb-replay trace run.ghost | ghostclimb-replay diff - run.ghost\n",
    .min_operands = 2,
    .max_operands = 2,
};

static const struct {
    const char *word, *sentence;
} causes[CAUSE_COUNT] = {
    [CAUSE_INPUTS] = {"inputs", "the inputs differ"},
    [CAUSE_SIMULATION] = {"simulation", "the simulation differs, as the keys are the same"},
    [CAUSE_COURSE] = {"course", "the course or its start differs"},
    [CAUSE_UNKNOWN] = {"unknown", "to learn why, save every tick with the default fields"},
};

static const char *cell_of(const TraceDiff *diff, int side, guint row, const DiffColumn *column) {
    const char *cell = ((const TraceRow *)diff->rows[side]->pdata[row])->cells[column->index[side]];
    return *cell ? cell : "none";
}

static bool is_shown(const DiffColumn *column) {
    static const char *const always[] = {"tick", "keys", "x", "y", "vx", "vy"};
    return column->differs || terms_find((Terms)TERMS(always), column->name) >= 0;
}

static int width_of(const TraceDiff *diff, const DiffColumn *column) {
    size_t width = strlen(column->name);
    for (int side = 0; side < 2; side++) {
        for (guint row = 0; row < diff->rows[side]->len; row++) {
            width = MAX(width, strlen(cell_of(diff, side, row, column)));
        }
    }
    return (int)width;
}

/* With `side` -1 it is the header. */
static void print_row(const TraceDiff *diff, const int *widths, int side, guint row) {
    g_autoptr(GString) line = g_string_new(side < 0 || row < diff->before ? " " : side ? "+" : "-");
    for (int i = 0; i < diff->column_count; i++) {
        const DiffColumn *column = &diff->columns[i];
        if (is_shown(column)) {
            g_string_append_printf(line, "  %*s", widths[i],
                                   side < 0 ? column->name : cell_of(diff, side, row, column));
        }
    }
    cli_print("%s", line->str);
}

static void print_context(const TraceDiff *diff, char **paths) {
    int widths[TRACE_MAX_COLUMNS];
    for (int i = 0; i < diff->column_count; i++) {
        widths[i] = width_of(diff, &diff->columns[i]);
    }
    putchar('\n');
    cli_print("--- %s", run_file_name(paths[0]));
    cli_print("+++ %s", run_file_name(paths[1]));
    print_row(diff, widths, -1, 0);
    for (guint row = 0; row < MAX(diff->rows[0]->len, diff->rows[1]->len); row++) {
        for (int side = 0; side < (row < diff->before ? 1 : 2); side++) {
            if (row < diff->rows[side]->len) {
                print_row(diff, widths, side, row);
            }
        }
    }
}

static void print_text(const TraceDiff *diff, char **paths) {
    if (diff->cause == CAUSE_NONE) {
        printf("the same from tick %u to tick %u\n", diff->first_tick, diff->tick);
        return;
    }
    if (diff->only_checks) {
        printf("the recordings part between tick %u and tick %u: %s\n"
               "For the exact tick, compare the traces of the two builds that recorded them.\n",
               diff->first_tick, diff->tick, causes[diff->cause].sentence);
        return;
    }
    printf("first difference at tick %u: %s\n", diff->tick, causes[diff->cause].sentence);
    if (diff->ended[0] != diff->ended[1]) {
        cli_print("  %s stops before it", run_file_name(paths[diff->ended[1]]));
    }
    for (int i = 0; i < diff->column_count; i++) {
        const DiffColumn *column = &diff->columns[i];
        if (column->differs) {
            cli_print("  %s: %s -> %s", column->name, cell_of(diff, 0, diff->before, column),
                      cell_of(diff, 1, diff->before, column));
        }
    }
    if (diff->rows[0]->len + diff->rows[1]->len > 0) {
        print_context(diff, paths);
    }
}

static json_t *differing_fields(const TraceDiff *diff) {
    json_t *list = json_array();
    for (int i = 0; i < diff->column_count; i++) {
        const DiffColumn *column = &diff->columns[i];
        if (column->differs) {
            json_array_append_new(
                list, json_pack("{so so so}", "field", command_json_string(column->name), "a",
                                command_json_string(cell_of(diff, 0, diff->before, column)), "b",
                                command_json_string(cell_of(diff, 1, diff->before, column))));
        }
    }
    return list;
}

static void print_json(const TraceDiff *diff) {
    json_t *object = json_pack("{sb}", "same", diff->cause == CAUSE_NONE);
    if (diff->cause != CAUSE_NONE) {
        json_object_update_new(object,
                               json_pack("{ss sI sb so}", "cause", causes[diff->cause].word, "tick",
                                         (json_int_t)diff->tick, "exact", !diff->only_checks,
                                         "fields", differing_fields(diff)));
    }
    command_print_json(object);
}

static int compare(char **argv) {
    AUTO_FREE char *context_text = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        TEXT_OPTION("context", 'C', &context_text, "Show N ticks before and after (default: 3)",
                    "N"),
        FLAG_OPTION("json", 0, &json, "Print a JSON object"),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) paths = cli_parse(&usage, options, argv, &error);
    uint64_t context = 3;
    if (!paths ||
        !command_parse_number("--context", context_text, 0, DIFF_MAX_CONTEXT, &context, &error)) {
        return cli_fail(error);
    }
    AUTO(TraceReader) a = command_open_trace(paths[0], &error);
    AUTO(TraceReader) b = a ? command_open_trace(paths[1], &error) : NULL;
    AUTO(TraceDiff) diff = b ? trace_diff(a, b, (unsigned)context, &error) : NULL;
    if (!diff) {
        return cli_fail(error);
    }
    if (json) {
        print_json(diff);
    } else {
        print_text(diff, paths);
    }
    return diff->cause == CAUSE_NONE ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand command_diff = {"Find where two runs or saved traces part", compare};
