/* A database's URL may hold a password, so a command line that has one is never quoted. */
#pragma once

#include "base/error.h"

/* Whether one is anywhere in the text, however it is spelt. */
bool url_is_in(const char *text);

/* Fails if an argument holds one out of place, and replaces any error that is there, which may
 * quote it. Its place is after the word `lead`, and it has none if that is NULL. `usage` is for the
 * error. */
bool url_arguments_check(char **argv, const char *lead, const char *usage, Error **error);

/* Overwrites each in the program's own arguments, which other users can see. */
void url_arguments_hide(char **argv);
