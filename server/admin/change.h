/* The commands that change something, as run by whichever process has the store. Private to this
 * folder. */
#pragma once

#include "admin/admin.h"

/* `words` are the command and its operands, ending with NULL. Returns what was done, for free().
 * `in_server` also puts that in the log. */
char *change_apply(Store *store, bool in_server, char **words, Error **error);
