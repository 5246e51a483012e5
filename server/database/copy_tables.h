/* Copies whole tables between SQLite and PostgreSQL, by COPY, a row at a time. */
#pragma once

#include "database/db.h"

/* One Db is of each kind, and each is in a transaction. Every table and column that SQLite has is
 * copied, in place of the rows that were there; PostgreSQL may have more. A failure stays with the
 * Db that had it. */
void db_copy_tables(Db *from, Db *to);
