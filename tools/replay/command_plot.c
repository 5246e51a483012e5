#include "command.h"
#include "plot.h"

#include "os/file.h"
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
               "routes over the tower or level. Lengths are in px, as in a trace, and a tick\n"
               "that breaks an invariant is ringed. Hover over a platform to see its number.\n"
               "A saved trace, given beside a run, is drawn over that run's course.\n"
               "A level, in place of a run, is drawn with the route that `prove` finds.",
    .examples = "  ghostclimb-replay plot mine.ghost best.ghost -o race.svg\n"
                "  ghostclimb-replay plot level:cliffs.tmx -o cliffs.svg\n"
                "  ghostclimb-replay plot bug.ghost before.csv --from 1:00 --to 1:05 > bug.svg\n",
    .min_operands = 1,
    .max_operands = MAX_RUNS,
};

static void clear_track(void *track) {
    track_clear(track);
}

/* A level with no route is drawn all the same, to show why: its runner stays at the start. */
static Clip *find_route(const char *text, const char **name, Error **error) {
    AUTO(Course) course = command_open_course(text, error);
    if (!course) {
        return NULL;
    }
    AUTO_CLEAR(RouteSolution) proof = route_solution_find(course, DARING_ALL, ROUTE_DEFAULT_BUDGET);
    if (proof.verdict == ROUTE_FOUND) {
        *name = "The proved route";
        return clip_of_run(proof.run);
    }
    cli_say("no route is drawn: %s", proof.reason);
    *name = proof.verdict == ROUTE_UNDECIDED ? "No route was found" : "There is no route";
    return clip_new(course, &(ClipSetup){0}, error);
}

static const char *tower_note(const Clip *clip) {
    return clip_has_own_tower(clip) ? " with a tower of its own" : "";
}

static bool load_track(Track *track, const char *path, Error **error) {
    track->name = run_file_name(path);
    if (g_ascii_strncasecmp(path, "level:", strlen("level:")) == 0 &&
        run_file_form(path) == FORM_UNKNOWN) {
        return (track->clip = find_route(path, &track->name, error)) != NULL;
    }
    AUTO(TraceReader) reader = command_open_trace(path, error);
    return reader && track_read(track, reader, error);
}

/* Returns the first clip, whose course all others have. */
static const Clip *load_tracks(Track *tracks, char **paths, Error **error) {
    const Track *first = NULL;
    for (Track *track = tracks; *paths; track++) {
        if (!load_track(track, *paths++, error)) {
            return NULL;
        }
        first = !first && track->clip ? track : first;
        if (track->clip && !clip_has_same_course(track->clip, first->clip)) {
            return error_null(error, ERROR_USAGE,
                              "%s is on %s%s, but %s is on %s%s: plot them apart", first->name,
                              first->clip->course->name, tower_note(first->clip), track->name,
                              track->clip->course->name, tower_note(track->clip));
        }
    }
    return first ? first->clip
                 : error_null(error, ERROR_USAGE,
                              "a saved trace does not name its course: give its run as well");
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
    TickRange range;
    if (!paths || !check_output(out, &error) || !tick_range_parse(&range, from, to, &error)) {
        return cli_fail(error);
    }
    g_autoptr(GArray) list = g_array_new(FALSE, TRUE, sizeof(Track));
    g_array_set_clear_func(list, clear_track);
    g_array_set_size(list, g_strv_length(paths));
    Track *tracks = &g_array_index(list, Track, 0);
    const Clip *clip = load_tracks(tracks, paths, &error);
    g_autoptr(GString) svg = clip ? plot_draw(clip, tracks, list->len, range, &error) : NULL;
    return svg && write_svg(svg, out, &error) ? EXIT_SUCCESS : cli_fail(error);
}

const Subcommand command_plot = {"Draw routes and heights as an SVG picture", plot};
