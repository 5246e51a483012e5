/* What is owed on the meters of the limits that guard stored data. A meter is known only by its id,
 * and what is spent is the time that it takes to come back. */
#pragma once

#include "store/store.h"

typedef struct {
    GArray *items;  /* StoreSpending */
    int64_t now_ms; /* since 1970 */
    bool sweeps;    /* it also deletes the meters that owe nothing */
    bool is_done;   /* the answer */
} StoreSpendingJob;

/* A job of the loop. Adds the items to what is owed, and sends each as STORE_NEWS_SPENDING. */
bool store_add_spending(Store *store, StoreSpendingJob *job, StoreDone *done, void *data);
/* Appends what each meter owes. The rules of reader.h apply. */
bool store_list_owed(StoreReader *reader, int64_t now_ms, GArray *items, Error **error);
