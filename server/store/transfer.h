/* Copies of a whole database. These calls need no Store, wait, and take little memory. */
#pragma once

#include "store/identity.h"

/* Writes the database, as it is at one moment, durably into a folder that has none, as SQLite's. It
 * works beside a running server. `url` is as in StoreOptions. */
bool store_backup(const char *data_folder, const char *url, const char *folder, Error **error);

/* Copies the folder's SQLite database, of any schema version, into a PostgreSQL database that is
 * not in use, in one transaction. Hold the folder's lock. Its files stay as they are. */
bool store_move(const char *folder, const StoreIdentity *identity, const char *url, Error **error);
