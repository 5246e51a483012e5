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
    ACT_COUNT
} StoreActKind;

typedef struct {
    StoreActKind kind;
    RunId run;        /* to remove or restore */
    const char *name; /* of the player, for the other acts */
    const char *new_name;
    int64_t now;

    /* Answers. */
    bool changed;    /* false if it was so already */
    bool unfinished; /* private to the store: an erasure needs another transaction */
    StorePlayer player;
    char old_name[NAME_SIZE];
} StoreAct;

/* Waits for the commit. Any thread. */
bool store_moderate(Store *store, StoreAct *act, Error **error);
