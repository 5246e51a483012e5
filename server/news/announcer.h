/* Sends the news to a webhook, from a thread of its own. It finds the news in the database, so
 * nothing ever waits for it, and a restart loses none. Servers that share the database take turns.
 */
#pragma once

#include "store/store.h"

typedef struct Announcer Announcer;

/* `site` is what links start with, or "" for no links. */
Announcer *announcer_start(Store *store, const char *url, const char *site);
/* False if it has other settings, or has given up. */
bool announcer_serves(const Announcer *announcer, const char *url, const char *site);
/* Call it before closing the store. */
void announcer_stop(Announcer *announcer);
