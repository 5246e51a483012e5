/* Sorts an stb_ds array of numbers, and drops its repeats. */
#pragma once

#include "base/array.h"

#include <stdint.h>

static inline int sort_compare(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static inline void sort_unique(int64_t *numbers) {
    if (arrlenu(numbers) < 2) {
        return;
    }
    qsort(numbers, arrlenu(numbers), sizeof *numbers, sort_compare);
    size_t kept = 1;
    for (size_t i = 1; i < arrlenu(numbers); i++) {
        if (numbers[i] != numbers[kept - 1]) {
            numbers[kept++] = numbers[i];
        }
    }
    arrdeln(numbers, kept, arrlenu(numbers) - kept);
}

/* Where a number is in a sorted array, or NULL. */
static inline const int64_t *sort_find(const int64_t *numbers, int64_t number) {
    return numbers ? bsearch(&number, numbers, arrlenu(numbers), sizeof number, sort_compare)
                   : NULL;
}
