/* Matching the words that a map's author types, whatever their case and the blanks around them. */
#pragma once

enum {
    WORDS_NONE = -1
};

/* Each returns an index into `words`, or WORDS_NONE. */
int words_find(const char *text, const char *const *words, int count);
/* Allows one slip: a letter added, lost or changed, or two neighbours swapped. */
int words_find_misspelt(const char *text, const char *const *words, int count);

/* "a, b or c". Free with g_free(). */
char *words_list(const char *const *words, int count);
