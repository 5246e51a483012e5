/* A Db on a PostgreSQL server. A connection that is lost is made again by the next statement
 * outside a transaction, so the Db outlasts an outage. No error quotes the URL, which may hold a
 * password. */
#pragma once

#include "database/db.h"

/* Whether it is a well-formed postgresql:// URL. It does not connect. */
bool db_check_url(const char *url, Error **error);

Db *db_open_postgres(const char *url, Error **error);

/* Ends the connection of a writer that has the lock and has sent nothing for this long. PostgreSQL
 * does so itself between statements, but has no timeout for the middle of a pipeline. */
void db_end_silent_writer(Db *db, uint32_t silence_ms);
