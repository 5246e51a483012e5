/* Each subcommand of ghostclimb-replay as a whole process, on a short run and on the longest. Time
 * is linear if ten times the ticks take about ten times as long, or less. */
#include "bench.h"

#include "bot/bot.h"
#include "bot/prover.h"
#include "inspect/run_file.h"
#include "os/child.h"

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MINUTE = 60 * SIM_TICKS_PER_SECOND,
    MANY_FILES = 10000,
    PATIENCE_MS = 60000,
    SHORT_ROUNDS = 9
};

typedef struct {
    const char *label;
    /* What follows the program's name. @ is the name of the run's files, without an ending. */
    const char *arguments;
} Job;

static const Job jobs[] = {
    {"verify", "verify @.ghost"},
    {"verify a log", "verify @.txt"},
    {"verify --invariants", "verify --invariants @.ghost"},
    {"trace", "trace @.ghost"},
    {"trace --json", "trace --json @.ghost"},
    {"trace --events", "trace --events @.ghost"},
    {"course", "course COURSE --count PLATFORMS"},
    {"convert to text", "convert @.ghost out.txt"},
    {"convert to .ghost", "convert @.txt out.ghost"},
    {"diff of runs", "diff @.ghost @.txt"},
    {"diff of a run and a trace", "diff @.ghost @.csv"},
    {"diff of traces", "diff @.csv @.csv"},
    {"minimize, met early", "minimize @.ghost -o out.txt --until 'height > 250'"},
    {"minimize, met at the top", "minimize @.ghost -o out.txt --until 'height >= HEIGHT'"},
    {"plot", "plot @.ghost"},
    {"bot, which may fall sooner", "bot COURSE --skill 10 --seconds SECONDS -o out.ghost"},
    {"prove", "prove COURSE --count PLATFORMS"},
    {"submit", "submit @.ghost --server SERVER --profile @-profile"},
    {"board", "board COURSE --server SERVER --profile @-profile"},
    {"fetch", "fetch RUN_ID -o out.ghost --server SERVER --profile @-profile"},
};

static double children_cpu_ms(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

static char **command_line(const char *program, const char *arguments) {
    AUTO_FREE char *path = child_program_beside_us(program);
    AUTO_FREE char *quoted = g_shell_quote(path);
    AUTO_FREE char *line = g_strjoin(" ", quoted, arguments, NULL);
    char **argv = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    return argv;
}

/* Returns its CPU time. `output` may be NULL. */
static double run_tool(const char *arguments, char **output) {
    g_auto(GStrv) argv = command_line("ghostclimb-replay", arguments);
    GSpawnFlags flags = output ? G_SPAWN_DEFAULT : G_SPAWN_STDOUT_TO_DEV_NULL;
    AUTO_FREE char *messages = NULL;
    int status = -1;
    double start = children_cpu_ms();
    g_spawn_sync(NULL, argv, NULL, flags, NULL, NULL, output, &messages, &status, NULL);
    if (status != 0) {
        g_error("`%s` failed: %s", arguments, messages);
    }
    return children_cpu_ms() - start;
}

static double median_ms(const char *arguments, size_t rounds) {
    double samples[SHORT_ROUNDS];
    for (size_t i = 0; i < rounds; i++) {
        samples[i] = run_tool(arguments, NULL);
    }
    return percentile_of(samples, rounds, 0.5);
}

/* A bot that lasts so long, on the first tower from `seed` on where one does. */
static Run *lasting_run(uint64_t *seed, uint32_t ticks) {
    for (;;) {
        AUTO(Course) course = course_new_climb(MODE_CLASSIC, (*seed)++);
        AUTO(Run) run = bot_play(course, (BotStyle){BOT_MAX_SKILL, 0, ticks});
        if (run->content.claim.ticks == ticks) {
            return TAKE(run);
        }
    }
}

/* No bot lasts six hours, but the prover's climb does. No jump takes under 10 ticks. */
static Run *proven_run(uint64_t *seed, uint32_t ticks) {
    AUTO(Course) course = course_new_climb(MODE_CLASSIC, (*seed)++);
    AUTO(Recorder) whole = recorder_new(course, ORIGIN_BOT);
    AUTO(Recorder) part = recorder_new(course, ORIGIN_BOT);
    prover_climb(&course->sim, ticks / 10, UINT64_MAX, whole);
    recorder_feed(part, recorder_inputs(whole), ticks);
    g_assert_true(recorder_state(part)->tick == ticks);
    return recorder_run(part, NULL);
}

static void fill_in_number(GString *text, const char *word, uint32_t number) {
    AUTO_FREE char *digits = g_strdup_printf("%u", number);
    g_string_replace(text, word, digits, 0);
}

static char *fill_in(const char *server, const char *arguments, const Run *run) {
    const RunResult *result = &run->content.claim;
    GString *text = g_string_new(arguments);
    fill_in_number(text, "@", result->ticks);
    fill_in_number(text, "SECONDS", result->ticks / SIM_TICKS_PER_SECOND);
    fill_in_number(text, "HEIGHT", (uint32_t)result->height_px);
    fill_in_number(text, "PLATFORMS", (uint32_t)result->height_px / 75); /* the mean gap */
    g_string_replace(text, "COURSE", run->course->name, 0);
    g_string_replace(text, "SERVER", server, 0);
    return g_string_free(text, FALSE);
}

static void save_forms(const char *server, const Run *run) {
    AUTO_FREE char *ghost = fill_in(server, "@.ghost", run);
    AUTO_FREE char *log = fill_in(server, "@.txt", run);
    AUTO_FREE char *csv = fill_in(server, "@.csv", run);
    AUTO_FREE char *tracing = fill_in(server, "trace @.ghost", run);
    AUTO_FREE char *trace = NULL;
    g_assert_true(run_file_save(run, ghost, NULL) && run_file_save(run, log, NULL));
    run_tool(tracing, &trace);
    g_assert_true(g_file_set_contents_full(csv, trace, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void fill_in_run_id(const char *server, GString *arguments, const Run *run) {
    AUTO_FREE char *listing =
        fill_in(server, "board COURSE --server SERVER --profile @-profile --json", run);
    AUTO_FREE char *row = NULL;
    run_tool(listing, &row);
    char id[80];
    g_assert_true(sscanf(strstr(row, "\"run\""), "\"run\": \"%79[0-9a-f]", id) == 1);
    g_string_replace(arguments, "RUN_ID", id, 0);
}

static double time_job(const char *server, const Job *job, const Run *run) {
    AUTO_FREE char *filled = fill_in(server, job->arguments, run);
    g_autoptr(GString) arguments = g_string_new(filled);
    if (strstr(filled, "RUN_ID")) {
        fill_in_run_id(server, arguments, run);
    }
    /* A second submission would be a duplicate. */
    bool once = g_str_has_prefix(filled, "submit") || strstr(job->arguments, "HEIGHT");
    return median_ms(arguments->str, once || run->content.claim.ticks > MINUTE ? 1 : SHORT_ROUNDS);
}

static void time_jobs(const char *server, uint64_t *seed) {
    AUTO(Run) shortest = proven_run(seed, MINUTE / 6);
    AUTO(Run) tenth = proven_run(seed, SIM_MAX_TICKS / 10);
    AUTO(Run) longest = proven_run(seed, SIM_MAX_TICKS);
    save_forms(server, shortest);
    save_forms(server, tenth);
    save_forms(server, longest);
    printf("%-28s %10s %10s %10s %14s\n", "CPU ms", "10 s", "36 min", "6 h", "6 h / 36 min");
    for (const Job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        double short_ms = time_job(server, job, shortest);
        double tenth_ms = time_job(server, job, tenth);
        double long_ms = time_job(server, job, longest);
        printf("%-28s %10.1f %10.1f %10.1f %14.1f\n", job->label, short_ms, tenth_ms, long_ms,
               long_ms / tenth_ms);
        fflush(stdout);
    }
}

static void time_targets(uint64_t *seed) {
    AUTO(Run) three = lasting_run(seed, 3 * MINUTE);
    AUTO(Run) five = lasting_run(seed, 5 * MINUTE);
    g_assert_true(run_file_save(three, "3.ghost", NULL) && run_file_save(five, "5.ghost", NULL));
    bench_report(median_ms("verify 3.ghost", SHORT_ROUNDS), "CPU ms", AT_MOST(10),
                 "verify a 3-minute run, whole process");
    bench_report(median_ms("minimize 5.ghost -o out.txt --until 'height > 300'", 3), "CPU ms",
                 AT_MOST(5000), "minimize a 5-minute run to `height > 300`");

    g_mkdir_with_parents("many", 0700);
    for (int i = 0; i < MANY_FILES; i++) {
        AUTO_FREE char *name = g_strdup_printf("many/%d.ghost", i);
        g_assert_true(link("3.ghost", name) == 0);
    }
    double start = bench_wall_seconds();
    double cpu_ms = run_tool("verify many", NULL);
    bench_report(cpu_ms / 1e3, "CPU s", NO_TARGET, "verify 10,000 3-minute runs in one call");
    bench_report(bench_wall_seconds() - start, "s", NO_TARGET, "  on all cores");
}

int main(void) {
    uint64_t seed = bench_seed();
    char *folder = bench_scratch_new();
    g_assert_true(chdir(folder) == 0);

    time_targets(&seed);
    g_auto(GStrv) argv =
        command_line("ghostclimb-server", "--data server --listen 127.0.0.1:0 --http 127.0.0.1:0");
    Child *server = child_start((const char *const *)argv, "server.log", NULL);
    AUTO_FREE char *ready = server ? child_read_line(server, PATIENCE_MS) : NULL;
    char address[64];
    g_assert_true(ready && sscanf(ready, "ready game=%63s", address) == 1);
    time_jobs(address, &seed);
    child_signal(server, SIGTERM);
    child_end(server);
    bench_scratch_free(folder);
    return 0;
}
