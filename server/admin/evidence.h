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

/* For both, `details` must have its run. This one searches the 2,000 runs with the nearest results,
 * beaten and hidden ones too. */
bool evidence_find_closest(StoreReader *reader, const StoreRunDetails *details, ClosestRun *closest,
                           Error **error);
/* A fraction of that work: it searches the few runs ranked next to its player on one board, and
 * none if the run is very long or the database fails. */
ClosestRun evidence_closest_by_rank(StoreReader *reader, const StoreRunDetails *details,
                                    const char *board);
