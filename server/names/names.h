/* Which names players may have, and which count as the same name. Any thread. */
#pragma once

#include "base/error.h"

enum {
    NAME_MAX_CHARACTERS = 24,
    NAME_SIZE = 4 * NAME_MAX_CHARACTERS + 1
};

/* Gives the form to store: composed, with spaces trimmed and never doubled. A name that cannot be
 * had is ERROR_REFUSED, with words for the player. */
bool names_check(const char *text, char name[NAME_SIZE], GError **error);

/* Equal for names that differ only by case or by look-alike letters. Not for showing. Free with
 * g_free(). */
char *names_skeleton(const char *name);

/* A name for a player who has none, made from the first 8 bytes of their key. Each attempt, from 0,
 * gives another. */
void names_make(const uint8_t *key, unsigned attempt, char name[NAME_SIZE]);
