/* Lets one thread cut another's poll() short. A wakeup is a descriptor that is readable from
 * wakeup_signal() until wakeup_clear(). Any thread. */
#pragma once

#include "base/error.h"

/* -1 on failure. */
int wakeup_new(Error **error);
void wakeup_signal(int wakeup);
void wakeup_clear(int wakeup);
/* Ignores -1. */
void wakeup_free(int wakeup);
