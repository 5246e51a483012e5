/* One simulated player, on the game's own connection code. Times are monotonic microseconds. */
#pragma once

#include "load/connection.h"
#include "load/stats.h"
#include "replay/run.h"

typedef enum {
    LOAD_ROLE_LIVE,       /* plays in real time, streaming its keys and hearing its rivals' */
    LOAD_ROLE_UPLOADER,   /* hands in finished runs */
    LOAD_ROLE_READER,     /* reads pages of the board: the top, and at random */
    LOAD_ROLE_DOWNLOADER, /* fetches the best ghosts */
    LOAD_ROLE_COUNT
} LoadRole;

enum {
    LOAD_MAX_TARGETS = 8,
    LOAD_MAX_PLAYERS = 65535
};

/* What a load test does. */
typedef struct {
    LoadTarget targets[LOAD_MAX_TARGETS]; /* players take them in turn */
    size_t target_count;
    unsigned players[LOAD_ROLE_COUNT];
    unsigned seconds;
    /* An uploader's runs go to a climb and the next seeds, one each, so that each is a best. */
    Course *course;
    unsigned run_seconds; /* bots stop here if they are still going */
    unsigned uploads;     /* for each uploader, spread over the test */
    unsigned ghosts;      /* in one download */
    bool flat_out;        /* each asks again as soon as it is answered, not about once a second */
    uint64_t seed;        /* decides the bots' play */
} LoadPlan;

typedef enum {
    PLAYER_UNCONNECTED,
    PLAYER_JOINING,
    PLAYER_IDLE, /* logged in, and not yet told to play, or done with it */
    PLAYER_BUSY,
    PLAYER_LOST,
    PLAYER_STATE_COUNT
} LoadPlayerState;

typedef struct LoadPlayer LoadPlayer;

/* Borrows all three. */
LoadPlayer *load_player_new(const LoadPlan *plan, LoadRole role, GRand *random, LoadStats *stats);

/* Returns its socket, or -1. */
int load_player_connect(LoadPlayer *player, const LoadTarget *target, int64_t now_us,
                        Error **error);
/* It asks nothing new from `end_us` on. */
void load_player_play(LoadPlayer *player, int64_t now_us, int64_t end_us);
/* Call it when its socket is readable, and at the time that it last returned. */
int64_t load_player_serve(LoadPlayer *player, bool is_readable, int64_t now_us);

LoadPlayerState load_player_state(const LoadPlayer *player);
/* Why it is PLAYER_LOST. */
const char *load_player_problem(const LoadPlayer *player);

void load_player_free(LoadPlayer *player);
