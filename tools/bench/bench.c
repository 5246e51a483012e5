#include "bench.h"

#include "os/file.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

uint64_t bench_seed(void) {
    const char *given = g_getenv("GHOSTCLIMB_BENCH_SEED");
    uint64_t seed = given ? g_ascii_strtoull(given, NULL, 10) : g_random_int();
    fprintf(stderr, "GHOSTCLIMB_BENCH_SEED=%" PRIu64 "\n", seed);
    return seed;
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_cpu_seconds_of(int pid) {
    clockid_t clock = 0;
    g_assert_true(clock_getcpuclockid(pid, &clock) == 0);
    return seconds_on(clock);
}

double bench_wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

char *bench_scratch_new(void) {
    g_autoptr(GError) error = NULL;
    char *folder = g_dir_make_tmp("ghostclimb-bench-XXXXXX", &error);
    g_assert_no_error(error);
    return folder;
}

void bench_scratch_free(char *folder) {
    g_assert_true(file_remove_tree(folder));
    g_free(folder);
}

void bench_check(const Error *error) {
    if (error) {
        fprintf(stderr, "%s\n", error->message);
        exit(error_exit_status(error));
    }
}

void bench_report(double value, const char *unit, BenchTarget target, const char *format, ...) {
    AUTO_FREE char *what = TEXT_FORMAT_ARGUMENTS(format);
    printf("%-62s %10.*f %-11s", what, value < 100 ? 2 : 0, value, unit);
    double bound = MAX(target.least, target.most);
    if (bound > 0) {
        double ratio = target.least > 0 ? value / bound : bound / value;
        printf(" target %s %-6g %7.2fx%s", target.least > 0 ? ">=" : "<=", bound, ratio,
               ratio < 1 ? " MISSED" : "");
    }
    printf("\n");
    fflush(stdout);
}
