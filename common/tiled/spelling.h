/* Matches a word that an author typed, whatever its case and its blanks, hyphens and underscores.
 * Private to this folder. */
#pragma once

#include "base/terms.h"

enum {
    SPELLING_NONE = -1
};

/* Each returns an index into `words`, which are in lower case, or SPELLING_NONE. */
int spelling_find(Terms words, const char *text);
/* The word or its plural, perhaps with a number after it. */
int spelling_find_noun(Terms words, const char *text);
/* Either, with one typo: a letter added, lost or changed, or two neighbours swapped. */
int spelling_find_typo(Terms words, const char *text);

/* True if one of the words of `text`, as in "Ladder_top" or "bg2", is among these nouns. */
bool spelling_mentions(Terms words, const char *text);
