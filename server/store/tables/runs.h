/* The runs table. Private to the store. */
#pragma once

#include "database/db.h"
#include "store/store.h"

/* Returns the run's number, and sets the submission's `stored_bytes`. */
int64_t runs_insert(Db *db, StoreSubmission *submission, int64_t player);

/* Labelled with its player's name, whether or not it is removed. */
Run *runs_load(Db *db, int64_t number, Error **error);

/* Fills in all of a row but its board, mode and rank. False if there is no such run. `*hidden` says
 * whether it is removed or its player banned. */
bool runs_describe(Db *db, int64_t number, StoreRow *row, bool *hidden);

typedef struct {
    int64_t number; /* 0 if there is no such run */
    int64_t player;
    bool removed;
    int64_t stored_at;
} RunKey;

/* There is no index of ids: an id ends with the start of its player's key, whose entries are
 * searched. */
RunKey runs_find(Db *db, const RunId *id);
/* Finds a player's run by its content, whose course and sort key are given. If it is there, `*id`
 * becomes the id that it has. */
RunKey runs_find_on(Db *db, const Run *run, int64_t player, const char *course, uint64_t order,
                    RunId *id);
/* Whether the run gives this id with the player's key, or with that of one who merged into them. */
bool runs_has_id(Db *db, int64_t player, const Run *run, const RunId *id);

/* What a run's entries keep of its id. */
int64_t runs_tag(const RunId *id);
