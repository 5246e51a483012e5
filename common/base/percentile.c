#include "base/percentile.h"

#include <stdlib.h>

static int compare_samples(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double percentile_of(double *samples, size_t count, double fraction) {
    if (count == 0) {
        return 0;
    }
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[(size_t)(2 * fraction * (double)(count - 1) + 1) / 2];
}
