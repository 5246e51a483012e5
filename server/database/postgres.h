/* A Db on a PostgreSQL server. A connection that is lost is made again by the next statement
 * outside a transaction, so the Db outlasts an outage. No error quotes the URL, which may hold a
 * password. */
#pragma once

#include "database/db.h"

/* Whether it is a well-formed postgresql:// URL. It does not connect. */
bool db_check_url(const char *url, Error **error);

Db *db_open_postgres(const char *url, Error **error);
