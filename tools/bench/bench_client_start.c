/* The real game under Xvfb: how soon its first frame shows, and what its idle menu costs. */
#include "bench.h"

#include "os/child.h"

#include <glib.h>
#include <signal.h>

enum {
    STARTS = 9,
    PATIENCE_MS = 60000,
    SETTLE_SECONDS = 2,
    IDLE_SECONDS = 8
};

static void stop(Child *child) {
    child_signal(child, SIGTERM);
    child_end(child);
}

/* Returns the first line of output that has these words. */
static char *await(Child *child, const char *words) {
    for (char *line; child && (line = child_read_line(child, PATIENCE_MS)); free(line)) {
        if (strstr(line, words)) {
            return line;
        }
    }
    g_error("the program did not start, or ended before it said \"%s\"", words);
}

static Child *start_game(const char *program, const char *profile) {
    Child *game = child_start((const char *[]){program, "--profile", profile, NULL}, NULL, NULL);
    free(await(game, "first frame"));
    return game;
}

/* Each start is a first launch, with a profile of its own. */
static void measure_starts(const char *program, const char *folder) {
    double ms[STARTS];
    double cpu_ms[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        AUTO_FREE char *profile = g_strdup_printf("%s/%zu", folder, i);
        double begun = bench_wall_seconds();
        Child *game = start_game(program, profile);
        ms[i] = (bench_wall_seconds() - begun) * 1000;
        cpu_ms[i] = bench_cpu_seconds_of(child_pid(game)) * 1000;
        stop(game);
    }
    bench_report(percentile_of(ms, STARTS, 0.5), "ms", AT_MOST(300),
                 "first frame, from the start of the process");
    bench_report(percentile_of(cpu_ms, STARTS, 0.5), "ms", NO_TARGET, "CPU time until then");
}

static void measure_idling(const char *program, const char *folder) {
    Child *game = start_game(program, folder);
    g_usleep(SETTLE_SECONDS * G_USEC_PER_SEC);
    double before = bench_cpu_seconds_of(child_pid(game));
    g_usleep(IDLE_SECONDS * G_USEC_PER_SEC);
    double share = (bench_cpu_seconds_of(child_pid(game)) - before) / IDLE_SECONDS;
    stop(game);
    bench_report(100 * share, "% of a core", AT_MOST(1), "idle title screen");
}

int main(void) {
    AUTO_FREE char *program = child_program_beside_us("ghostclimb");
    g_auto(GStrv) xvfb =
        g_strsplit("Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24", " ", 0);
    Child *screen = child_start((const char *const *)xvfb, NULL, NULL);
    AUTO_FREE char *number = await(screen, "");
    AUTO_FREE char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_setenv("G_MESSAGES_DEBUG", "all", TRUE);
    g_setenv("SDL_VIDEODRIVER", "x11", TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    g_setenv("SDL_RENDER_DRIVER", "software", FALSE);
    g_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", FALSE);
    char *folder = bench_scratch_new();
    measure_starts(program, folder);
    measure_idling(program, folder);
    bench_scratch_free(folder);
    stop(screen);
    return 0;
}
