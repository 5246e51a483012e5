/* Waits for any of many descriptors. A poller is itself a descriptor, which is readable while one
 * of them is. One thread. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    POLLER_BATCH = 256
};

/* -1 on failure, and errno says why. */
int poller_new(void);
/* Watches a descriptor until that is closed. */
bool poller_add(int poller, int descriptor, void *tag);
/* Gives the tags of those that are readable, and returns how many. */
size_t poller_wait(int poller, void *tags[POLLER_BATCH], int limit_ms);
/* Ignores -1. */
void poller_free(int poller);

/* Raises this process's limit on open descriptors as far as it may. */
void poller_allow_most_descriptors(void);
