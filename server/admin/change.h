/* The commands that change something, as run by whichever process has the store. Private to this
 * folder. */
#pragma once

#include "admin/admin.h"

/* `words` are the command and its operands, ending with NULL. `likeness` is NULL if no server is
 * running. Returns a sentence on what was done, for g_free(). */
char *change_apply(Store *store, Likeness *likeness, char **words, Error **error);
