/* What a moderator can change. Each act is logged in the transaction that makes it, and holds for
 * ranks, ghosts and pages by the time that the call returns. */
#pragma once

#include "store/store.h"

/* These values are stored. */
typedef enum {
    ACT_REMOVE,
    ACT_RESTORE,
    ACT_BAN,
    ACT_UNBAN,
    ACT_RENAME, /* the player cannot take the old name back */
    ACT_ERASE,
    ACT_RELEASE, /* the run has been watched, so no event holds it, and its reports go */
    ACT_DISMISS, /* the reports of a name */
    ACT_PROMOTE, /* to a moderator */
    ACT_DEMOTE,
    ACT_COUNT
} StoreActKind;

/* These values are stored. */
typedef enum {
    ACTOR_OPERATOR,
    ACTOR_MODERATOR, /* who may not erase, promote or demote, nor ban or rename a moderator */
    ACTOR_SERVER,
    ACTOR_COUNT
} StoreActor;

typedef struct {
    StoreActKind kind;
    RunId run;        /* to remove, restore or release */
    const char *name; /* of the player, for the other acts */
    const char *new_name;
    int64_t now;
    const char *reason; /* of a ban; NULL or "" keeps any that it has */
    int64_t ends_at;    /* of a ban, or 0 */
    StoreActor actor;
    int64_t moderator; /* the player's number, with ACTOR_MODERATOR */

    /* Answers. */
    bool changed;    /* false if it was so already */
    bool unfinished; /* private to the store: an erasure needs another transaction */
    StorePlayer player;
    char old_name[NAME_SIZE];
} StoreAct;

static inline bool store_act_is_on_run(StoreActKind kind) {
    return kind == ACT_REMOVE || kind == ACT_RESTORE || kind == ACT_RELEASE;
}

/* Waits for the commit. Any thread. */
bool store_moderate(Store *store, StoreAct *act, Error **error);

/* When the next ban ends: INT64_MAX if none does, and 0 if that cannot be read. */
int64_t store_next_ban_end(StoreReader *reader);
/* A job, as in store.h, for an ACT_UNBAN with no name: it lifts one ban that has ended by `now`. */
bool store_end_ban(Store *store, StoreAct *act, StoreDone *done, void *data);
