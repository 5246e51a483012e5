#include "command.h"
#include "plot.h"

#include "os/file.h"
#include "replay/recorder.h"
#include "route/route.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_RUNS = 1000
};

static const CliUsage usage = {
    .name = "ghostclimb-replay plot",
    .operands = "RUN...",
    .summary = "Draws runs on one course as an SVG picture: their height against time, and their\n"
               "routes over the tower or level. Hover over a platform to see its number.\n"
               "A level, in place of a run, is drawn with the route that `prove` finds.",
    .examples = "  ghostclimb-replay plot mine.ghost best.ghost -o race.svg\n"
                "  ghostclimb-replay plot level:cliffs.tmx -o cliffs.svg\n"
                "  ghostclimb-replay plot bug.ghost --from 1:00 --to 1:05 > bug.svg\n",
    .min_operands = 1,
    .max_operands = MAX_RUNS,
};

static void clear_run(void *run) {
    run_unref(((PlottedRun *)run)->run);
}

/* A level with no route is drawn all the same, to show why: its runner stays at the start. */
static Run *find_route(const char *text, const char **name, Error **error) {
    AUTO(Course) course = command_open_course(text, error);
    if (!course) {
        return NULL;
    }
    AUTO_CLEAR(RouteSolution) proof = route_solution_find(course, DARING_ALL, ROUTE_DEFAULT_BUDGET);
    if (proof.verdict == ROUTE_FOUND) {
        *name = "The proved route";
        return run_ref(proof.run);
    }
    cli_say("no route is drawn: %s", proof.reason);
    *name = proof.verdict == ROUTE_UNDECIDED ? "No route was found" : "There is no route";
    AUTO(Recorder) recorder = recorder_new(course, ORIGIN_BOT);
    return recorder_run(recorder, "");
}

static bool load_runs(GArray *runs, char **paths, Error **error) {
    for (char **path = paths; *path; path++) {
        PlottedRun run = {.name = run_file_name(*path)};
        bool is_level = g_ascii_strncasecmp(*path, "level:", strlen("level:")) == 0 &&
                        run_file_form(*path) == FORM_UNKNOWN;
        run.run = is_level ? find_route(*path, &run.name, error) : command_load_run(*path, error);
        if (!run.run) {
            return false;
        }
        g_array_append_val(runs, run);
        const PlottedRun *first = &g_array_index(runs, PlottedRun, 0);
        if (!course_equal(run.run->course, first->run->course)) {
            return error_set(error, ERROR_USAGE, "%s is on %s, but %s is on %s: plot them apart",
                             first->name, first->run->course->name, run.name,
                             run.run->course->name);
        }
    }
    return true;
}

/* Allows only .svg, or no ending: `-o run.ghost other.ghost` would overwrite a run. */
static bool check_output(const char *out, Error **error) {
    const char *ending = out ? strrchr(out, '.') : NULL;
    return !ending || strchr(ending, '/') || g_ascii_strcasecmp(ending, ".svg") == 0 ||
           error_set(error, ERROR_USAGE, "%s: expected a name for a picture, such as run.svg", out);
}

static bool write_svg(const GString *svg, const char *out, Error **error) {
    if (out && strcmp(out, "-") != 0) {
        return file_write(out, svg->str, svg->len, FILE_MODE_SHARED, error);
    }
    fputs(svg->str, stdout);
    return true;
}

static int plot(char **argv) {
    AUTO_FREE char *out = NULL;
    AUTO_FREE char *from = NULL;
    AUTO_FREE char *to = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &out, "Write to this file, not standard output", "OUT"),
        TICK_RANGE_OPTIONS(&from, &to),
        G_OPTION_ENTRY_NULL,
    };
    AUTO(Error) error = NULL;
    g_auto(GStrv) paths = cli_parse(&usage, options, argv, &error);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(PlottedRun));
    g_array_set_clear_func(runs, clear_run);
    TickRange range;
    if (!paths || !check_output(out, &error) || !tick_range_parse(&range, from, to, &error) ||
        !load_runs(runs, paths, &error)) {
        return cli_fail(error);
    }
    g_autoptr(GString) svg =
        plot_draw(&g_array_index(runs, PlottedRun, 0), runs->len, range, &error);
    return svg && write_svg(svg, out, &error) ? EXIT_SUCCESS : cli_fail(error);
}

const Subcommand command_plot = {"Draw routes and heights as an SVG picture", plot};
