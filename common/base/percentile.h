/* Percentiles of measurements. */
#pragma once

#include <stddef.h>

/* Sorts the samples, and gives the nearest to `fraction`, which is 0.5 for the median. Gives 0 if
 * there are none. */
double percentile_of(double *samples, size_t count, double fraction);
