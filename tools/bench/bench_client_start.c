/* The real game under Xvfb: how soon its first frame shows, and what its idle menu costs. */
#include "base/memory.h"
#include "bench.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

enum {
    STARTS = 9,
    SETTLE_SECONDS = 2,
    IDLE_SECONDS = 8
};

typedef struct {
    GPid pid;
    FILE *output;
} TimedProgram;

static TimedProgram start(const char *const *argv) {
    g_autoptr(GError) error = NULL;
    TimedProgram child = {0};
    int output = -1;
    g_spawn_async_with_pipes(NULL, (char **)argv, NULL,
                             G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH, NULL, NULL,
                             &child.pid, NULL, &output, NULL, &error);
    g_assert_no_error(error);
    child.output = fdopen(output, "r");
    return child;
}

static void stop(TimedProgram child) {
    kill(child.pid, SIGTERM);
    waitpid(child.pid, NULL, 0);
    fclose(child.output);
}

/* Returns the first line of output that has these words. */
static char *await(TimedProgram child, const char *words) {
    char line[256];
    while (fgets(line, sizeof line, child.output)) {
        if (strstr(line, words)) {
            return g_strchomp(g_strdup(line));
        }
    }
    g_error("the program ended before it said \"%s\"", words);
}

static TimedProgram start_game(const char *program, const char *profile) {
    TimedProgram game = start((const char *[]){program, "--profile", profile, NULL});
    g_free(await(game, "first frame"));
    return game;
}

static double cpu_seconds_of(TimedProgram child) {
    clockid_t clock = 0;
    struct timespec used = {0};
    clock_getcpuclockid(child.pid, &clock);
    clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* Each start is a first launch, with a profile of its own. */
static void measure_starts(const char *program, const char *folder) {
    double ms[STARTS];
    double cpu_ms[STARTS];
    for (size_t i = 0; i < STARTS; i++) {
        AUTO_FREE char *profile = g_strdup_printf("%s/%zu", folder, i);
        double begun = bench_wall_seconds();
        TimedProgram game = start_game(program, profile);
        ms[i] = (bench_wall_seconds() - begun) * 1000;
        cpu_ms[i] = cpu_seconds_of(game) * 1000;
        stop(game);
    }
    bench_report("first frame, from the start of the process", bench_percentile(ms, STARTS, 0.5),
                 "ms", BENCH_AT_MOST, 300);
    bench_report("CPU time until then", bench_percentile(cpu_ms, STARTS, 0.5), "ms", BENCH_AT_MOST,
                 0);
}

static void measure_idling(const char *program, const char *folder) {
    TimedProgram game = start_game(program, folder);
    g_usleep(SETTLE_SECONDS * G_USEC_PER_SEC);
    double before = cpu_seconds_of(game);
    g_usleep(IDLE_SECONDS * G_USEC_PER_SEC);
    double share = (cpu_seconds_of(game) - before) / IDLE_SECONDS;
    stop(game);
    bench_report("idle title screen", 100 * share, "% of a core", BENCH_AT_MOST, 1);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    AUTO_FREE char *bin = g_path_get_dirname(argv[0]);
    AUTO_FREE char *program = g_build_filename(bin, "ghostclimb", NULL);
    TimedProgram screen = start((const char *[]){"Xvfb", "-displayfd", "1", "-noreset", "-nolisten",
                                                 "tcp", "-screen", "0", "1280x720x24", NULL});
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
