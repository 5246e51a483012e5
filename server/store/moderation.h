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
    ACT_RELEASE, /* the run has been watched, so no event holds it */
    ACT_COUNT
} StoreActKind;

typedef struct {
    StoreActKind kind;
    RunId run;        /* to remove, restore or release */
    const char *name; /* of the player, for the other acts */
    const char *new_name;
    int64_t now;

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
