/* What a run's keys and path say of how it was made. None of it is proof. */
#pragma once

#include "store/admin_reader.h"

/* Its key rates in words, for free(). */
char *evidence_describe_keys(const Run *run);
/* Why the keys look like a program's, or NULL. */
const char *evidence_against_keys(const Run *run);

/* The other player's run that has most of a run's path. */
typedef struct {
    unsigned compared; /* runs; with none, the rest is zeros */
    StoreRow row;
    int percent;
    bool is_earlier;
} ClosestRun;

/* `details` must have its run. This may simulate for a few seconds. */
bool evidence_find_closest(StoreReader *reader, const StoreRunDetails *details, ClosestRun *closest,
                           Error **error);
