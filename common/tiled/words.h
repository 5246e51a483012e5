/* Matching the words that a map's author types, whatever their case and the blanks around them. */
#pragma once

#include "base/terms.h"

enum {
    WORDS_NONE = -1
};

/* Each returns an index into `words`, or WORDS_NONE. */
int words_find(Terms words, const char *text);
/* Allows one slip: a letter added, lost or changed, or two neighbours swapped. */
int words_find_misspelt(Terms words, const char *text);
