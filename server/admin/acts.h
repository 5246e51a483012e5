/* The one way to change a player or a run, for `admin` and for /moderate alike. */
#pragma once

#include "store/moderation.h"

/* The word for each StoreActKind. */
extern const char *const admin_act_names[ACT_COUNT];

/* An order as it was typed. All is borrowed. */
typedef struct {
    const char *verb;             /* one of admin_act_names */
    const char *subject;          /* a run's id, or a name */
    const char *text;             /* the new name, or a ban's reason; or "" */
    const char *until;            /* the time at which a ban ends, or "" */
    const StorePlayer *moderator; /* NULL for the operator */
} AdminOrder;

/* Waits for the commit, on any thread. Returns a sentence on what was done, for free(). A running
 * server also logs it. */
char *admin_act(Store *store, const AdminOrder *order, bool in_server, Error **error);
