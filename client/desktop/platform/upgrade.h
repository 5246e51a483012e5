/* Brings a profile folder of release 0.1.0 up to date. It is harmless to repeat, and waits for the
 * disk. */
#pragma once

#include "base/error.h"

/* Unsent runs move from outbox/ to journal/, and the temporary files that kills left are cleared.
 * What fails stays where it is, and the rest is still done. */
bool upgrade_profile(const char *folder, Error **error);
