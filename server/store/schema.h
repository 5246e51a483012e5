/* Opens a folder's database, if it is ours and sound. Private to the store.
 *
 * The schema's version is the number of files in migrations/ that have been applied, in the order
 * of their names. A released migration never changes, and tests/store/v1 must always open. */
#pragma once

#include "store/db.h"

/* Creates or upgrades the database. One that is refused stays as it was. */
Db *schema_open_to_write(const char *folder, Error **error);
/* Of an older database, it gives an upgraded temporary copy. */
Db *schema_open_to_read(const char *folder, Error **error);
