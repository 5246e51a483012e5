/* What a start on a shared database does before it opens the store. It must never look as if the
 * data folder's own players had been lost. These calls wait, and do nothing without store.url. */
#pragma once

#include "host/secrets.h"
#include "host/settings.h"

/* Returns once the database lets this server in. The log says why it has not yet. */
void shared_store_await(const ServerSettings *settings);

/* Changes nothing. `secrets` are the folder's, and become the database's if it has any; their
 * `first_start` then says whether it is new. */
bool shared_store_check(const ServerSettings *settings, ServerSecrets *secrets, Error **error);
/* The same, and a new database is set up with the folder's, unless another server is sooner. */
bool shared_store_join(const ServerSettings *settings, ServerSecrets *secrets, Error **error);
