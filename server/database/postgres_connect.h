/* Makes a connection from a URL, with the settings that the store relies on. Private to this
 * folder. */
#pragma once

#include "base/error.h"

#include <libpq-fe.h>

/* The URL has passed db_check_url(). */
PGconn *postgres_connect(const char *url, Error **error);

/* Puts libpq's message there, as one line. */
void postgres_put_error(Error **error, const char *message);

/* Waits until PQgetResult() will not. False if the database hangs: a frozen process's kernel goes
 * on acknowledging, so TCP never finds out. A statement may be slow for as long as the same host
 * still takes new connections. */
bool postgres_await(PGconn *connection, const char *url);
