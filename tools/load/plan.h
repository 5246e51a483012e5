/* What a load test does. */
#pragma once

#include "net/address.h"
#include "replay/run.h"

typedef enum {
    LOAD_ROLE_LIVE,       /* plays in real time, streaming its keys and hearing its rivals' */
    LOAD_ROLE_UPLOADER,   /* hands in finished runs */
    LOAD_ROLE_READER,     /* reads pages of the board: the top, and at random */
    LOAD_ROLE_DOWNLOADER, /* fetches the best ghosts */
    LOAD_ROLE_COUNT
} LoadRole;

typedef struct {
    NetAddress address;
    const Fingerprint *fingerprint; /* or NULL to accept any key */
    unsigned players[LOAD_ROLE_COUNT];
    unsigned seconds;
    /* An uploader's runs go to a climb and those with the next seeds, one each, so each is a best.
     */
    Course *course;
    unsigned run_seconds; /* bots stop here if they are still going */
    unsigned uploads;     /* for each uploader, spread over the test */
    unsigned ghosts;      /* in one download */
    bool flat_out;        /* each asks again as soon as it is answered, not about once a second */
    uint64_t seed;        /* decides the bots' play */
} LoadPlan;
