/* A live run's keys as its watchers may have them. The runner publishes only what has passed the
 * lag rule and been claimed as theirs. Counted, as watchers go on reading after the run ends. */
#pragma once

#include "proto/message.h"

#include <glib.h>

typedef struct {
    char name[PROTO_NAME_SIZE];
    GByteArray *spans; /* only ever appended to */
    bool ended;
    const void *runner; /* who is not to be shown it */
    GList link;         /* for its stage */
} Feed;

Feed *feed_new(const char *name, const void *runner);
Feed *feed_ref(Feed *feed);
void feed_unref(Feed *feed);
