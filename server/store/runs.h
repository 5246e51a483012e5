/* The runs table. Private to the store. */
#pragma once

#include "store/db.h"
#include "store/store.h"

/* Returns the run's number. */
int64_t runs_insert(Db *db, const StoreSubmission *submission, int64_t player);

/* Labelled with its player's name, whether or not it is removed. */
Run *runs_load(Db *db, int64_t number, GError **error);

/* Fills in all of a row but its board, mode and rank. False if there is no such run. `*hidden` says
 * whether it is removed or its player banned. */
bool runs_describe(Db *db, int64_t number, StoreRow *row, bool *hidden);

typedef struct {
    int64_t number; /* 0 if there is no such run */
    int64_t player;
    bool removed;
} RunKey;

RunKey runs_find(Db *db, const uint8_t id[STORE_RUN_ID_SIZE]);
