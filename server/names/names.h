/* Which names players may have, and which count as the same name. Any thread. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum {
    NAME_MAX_CHARACTERS = 24,
    NAME_SIZE = 4 * NAME_MAX_CHARACTERS + 1
};

/* Gives the form to store: composed, with spaces trimmed and never doubled. A name that cannot be
 * had is ERROR_REFUSED, with words for the player. */
bool names_check(const char *text, char name[NAME_SIZE], Error **error);

/* What is left of a name without its case and with look-alike letters made one. Two names are the
 * same name if they share either form. One form cannot do: Greek capital nu looks like N, and its
 * small letter like v. */
typedef struct {
    char *folded; /* of the name in small letters */
    char *drawn;  /* of the name as it is written */
} NameForms;

NameForms names_forms(const char *name);
void names_clear_forms(NameForms *forms);
DEFINE_AUTO_CLEAR(NameForms, names_clear_forms)

/* The libraries' tables change from release to release, so forms can be compared only if they were
 * made under the same version. Free with g_free(). */
char *names_forms_version(void);

/* A name in small letters and without its accents, for searching. Free with g_free(). */
char *names_search_form(const char *name);
/* The rest of such a form from its next word on, or NULL. Words start with a letter. */
const char *names_next_word(const char *form);
/* Whether one of a name's words starts with the text, accents and case aside, or the name starts
 * with as many letters that look like it. */
bool names_match_search(const char *name, const char *text);

/* "Ann 2", with the name cut short if need be. */
void names_add_number(const char *name, unsigned number, char numbered[NAME_SIZE]);

/* A name such as SwiftOtter42 for a player who has none, made from the first 8 bytes of their key.
 * Each attempt, from 0, gives another. */
void names_make(const uint8_t *key, unsigned attempt, char name[NAME_SIZE]);
