/* What a transaction tells the servers' memory: ranks, the index of copies, and news for the loop.
 * It is bytes, which are applied after the commit, and which other servers read from the database.
 * Private to the store. */
#pragma once

#include "rank/rank_cache.h"
#include "store/store.h"

typedef GByteArray Changes;

void changes_add_rank(Changes *changes, RankChange change);
/* `fingerprint` may be NULL. */
void changes_add_fingerprint(Changes *changes, const Blob *fingerprint);
/* As copy_index_forfeit() takes them. */
void changes_add_thief(Changes *changes, const PlayerKey *key, int64_t newest_heir);
void changes_add_news(Changes *changes, const StoreNews *news);

typedef struct {
    RankCache *ranks;
    CopyIndex *copies;  /* or NULL */
    StoreWatcher *tell; /* called on the thread that applies */
    void *data;
} ChangeTargets;

/* Skips what only a newer server knows. False if the bytes are damaged. */
bool changes_apply(const void *changes, size_t size, const ChangeTargets *targets);
