/* Players' reports. One stays until a moderator acts on its run or its player. */
#pragma once

#include "store/store.h"

enum {
    REPORTS_MAX_OF_PLAYER = 20, /* that one player has made */
    REPORTS_MAX = 5000
};

typedef struct {
    Report report;
    PlayerKey reporter;
    int64_t now;
    Error *error; /* the answer, to be freed: NULL if it is kept, or was there already */
} StoreNewReport;

/* A job, as in store.h. */
bool store_report(Store *store, StoreNewReport *report, StoreDone *done, void *data);

typedef struct {
    Report report; /* with the player's present name, also if it is of a run */
    char reporter[NAME_SIZE];
    int64_t made_at;
} StoreReport;

/* StoreReports, oldest first. The rules of reader.h apply. */
GArray *store_reports(StoreReader *reader, Error **error);
