/* What the benchmarks share: clocks, fresh seeds, and one way to print a figure beside its target.
 *
 * Each bench_NAME.c is a program that takes no arguments and ends within about a minute. */
#pragma once

#include "base/error.h"
#include "base/percentile.h"

/* New on each run unless GHOSTCLIMB_BENCH_SEED is set. Printed, so that a run can be repeated. */
uint64_t bench_seed(void);

double bench_cpu_seconds(void); /* of this process */
double bench_cpu_seconds_of(int pid);
double bench_wall_seconds(void);

/* A new, empty folder. Freeing it removes all that is in it. */
char *bench_scratch_new(void);
void bench_scratch_free(char *folder);

/* Ends the program if there is an error. */
void bench_check(const Error *error);

typedef struct {
    double least, most; /* 0 for no such bound */
} BenchTarget;
#define AT_LEAST(figure) ((BenchTarget){.least = (figure)})
#define AT_MOST(figure) ((BenchTarget){.most = (figure)})
#define NO_TARGET ((BenchTarget){0})

/* Prints one line: what was measured, the figure, and how it stands to its target. */
void bench_report(double value, const char *unit, BenchTarget target, const char *format, ...)
    PRINTF_LIKE(4, 5);
