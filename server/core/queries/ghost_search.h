/* Chooses the ghosts that a request means, and reads them from the store a batch at a time. It
 * keeps no pointer to the peer, so it can go to one of the store's threads. */
#pragma once

#include "core/players/peer.h"
#include "store/store.h"

typedef struct {
    BoardRow row;
    Blob *content;
} FoundGhost;

void found_ghost_free(FoundGhost *ghost);

typedef struct {
    PlayerKey player;
    char player_name[PROTO_NAME_SIZE];
    int32_t today;
    char board[COURSE_NAME_SIZE]; /* as the client names it */
    GhostChoice choice;
    uint32_t limit; /* 0 to ask for `run` alone */
    RunId run;

    GArray *rows; /* the BoardRows chosen by the first read */
    size_t rows_read;
    GQueue batch; /* FoundGhosts, for the caller to take */
    size_t batch_bytes;
    Error *error;
} GhostSearch;

GhostSearch ghost_search_for_run(const Peer *peer, const RunId *run);
GhostSearch ghost_search_for_board(const Peer *peer, const AskGhosts *ask);
void ghost_search_clear(GhostSearch *search);

/* Adds a few KiB of ghosts to `batch`, or sets `error`. It waits for the database. */
void ghost_search_read_batch(GhostSearch *search, StoreReader *reader);
/* True once every ghost has been in a batch. */
bool ghost_search_is_done(const GhostSearch *search);
