/* What the benchmarks share: clocks, fresh seeds, and one way to print a figure beside its target.
 *
 * Each bench_NAME.c is a program that takes no arguments and ends within about a minute. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    BENCH_AT_LEAST,
    BENCH_AT_MOST
} BenchGoal;

/* New on each run unless GHOSTCLIMB_BENCH_SEED is set, and printed, so that a run can be repeated.
 */
uint64_t bench_seed(void);

double bench_cpu_seconds(void); /* of this process */
double bench_wall_seconds(void);

/* Sorts the samples. `fraction` is 0.5 for the median. */
double bench_percentile(double *samples, size_t count, double fraction);

/* A new, empty folder. Freeing it removes all that is in it. */
char *bench_scratch_new(void);
void bench_scratch_free(char *folder);

/* Prints one line. With a target of 0 the figure stands alone. */
void bench_report(const char *what, double value, const char *unit, BenchGoal goal, double target);
