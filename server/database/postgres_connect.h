/* Makes a connection from a URL, with the settings that the store relies on. Private to this
 * folder. */
#pragma once

#include "base/error.h"

#include <libpq-fe.h>

/* The URL has passed db_check_url(). */
PGconn *postgres_connect(const char *url, Error **error);

/* Puts libpq's message there, as one line. */
void postgres_put_error(Error **error, const char *message);
