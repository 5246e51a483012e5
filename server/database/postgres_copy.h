/* Lends a Db's connection for a COPY. Private to this folder. */
#pragma once

#include "database/db.h"

#include <libpq-fe.h>

/* Runs the statement. Returns NULL if the Db fails. */
PGconn *postgres_begin_copy(Db *db, const char *sql);
/* Once all the rows have passed. Any failure meanwhile shows here. */
void postgres_end_copy(Db *db);
