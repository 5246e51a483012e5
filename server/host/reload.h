/* `--check` and `admin reload`: reading the settings and maps, and giving a running server new
 * ones. */
#pragma once

#include "host/host.h"

/* Whether a start would find nothing wrong, ports aside. Changes no data. Gives a sentence, for
 * free(). */
char *reload_check(const ServerSettings *settings, Error **error);

/* Reads the files again and applies what it can, or changes nothing if any is bad. Gives lines that
 * say what was done, for free(). It waits for the disk, so it is not for the loop's thread. */
char *reload_apply(Host *host, Error **error);
