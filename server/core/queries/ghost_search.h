/* Chooses the ghosts that a request means and reads them a batch at a time, on a store's thread. */
#pragma once

#include "core/queries/lookup.h"

typedef struct {
    BoardRow row;
    Blob *content;
} FoundGhost;

/* Set the first four members, and zero the rest. */
typedef struct {
    BoardQuestion question;
    GhostChoice choice;
    uint32_t limit; /* 0 to ask for `run` alone */
    RunId run;

    GArray *rows; /* the BoardRows chosen by the first read */
    size_t rows_read;
    GQueue batch; /* FoundGhosts, for the caller to take */
    size_t batch_bytes;
    Error *error;
} GhostSearch;

/* Fills the batch, which must be empty. A run that has been removed meanwhile is left out. */
void ghost_search_read(GhostSearch *search, StoreReader *reader);
bool ghost_search_is_done(const GhostSearch *search);
void ghost_search_clear(GhostSearch *search);

void found_ghost_free(FoundGhost *ghost);
