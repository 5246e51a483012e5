/* Matching the words that a map's author types, whatever their case and the blanks around them. */
#pragma once

#include "base/terms.h"

enum {
    SPELLING_NONE = -1
};

/* Each returns an index into `words`, or SPELLING_NONE. */
int spelling_find(Terms words, const char *text);
/* Allows one typo: a letter added, lost or changed, or two neighbours swapped. */
int spelling_find_typo(Terms words, const char *text);
