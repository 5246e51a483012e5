/* Lists of words that people may type, and how to tell them that they typed another. */
#pragma once

#include "base/error.h"
#include "base/macros.h"

#include <stdint.h>

/* A word's index is the value that it stands for. */
typedef struct {
    const char *const *names;
    int count;
} Terms;

#define TERMS(array)                                                                               \
    { array, (int)COUNT_OF(array) }

/* The index of a word in any letter case, or -1. */
int terms_find(Terms terms, const char *word);

/* "a, b or c". Free with free(). */
char *terms_list(Terms terms);

/* Fails with ERROR_MALFORMED: "expected WHAT, found 'FOUND'". An empty `found` is the end of the
 * text, and a long one is cut short. */
bool terms_expected(const char *what, const char *found, Error **error);

/* terms_find(), or an error that lists the words. */
bool terms_parse(Terms terms, const char *word, int *index, Error **error);

/* A set of words is a bit for each. Its text is the words with `separator` between them, or "none".
 * Writes that, and returns its end, where the caller puts what follows. */
char *terms_write_set(char *out, Terms terms, uint64_t set, char separator);

/* The length of the byte order mark that some editors put first, or 0. */
size_t terms_bom_size(const char *text);
