/* Players, runs and boards as the store hands them out. All are plain values. */
#pragma once

#include "names/names.h"
#include "proto/bounds.h"
#include "proto/device.h"
#include "proto/ids.h"
#include "replay/run.h"

enum {
    BAN_REASON_SIZE = 241 /* with its end, it fits a Why */
};

typedef struct {
    int64_t number; /* in the order of joining; 0 if they are not stored */
    PlayerKey key;
    char name[NAME_SIZE];
    bool banned;
    bool moderator;
    int64_t joined_at;                /* times are seconds since 1970 */
    int64_t ban_ends_at;              /* or 0 */
    char ban_reason[BAN_REASON_SIZE]; /* or "" */
} StorePlayer;

static inline bool store_player_moderates(const StorePlayer *player) {
    return player->moderator && !player->banned;
}

typedef struct {
    PlayerKey key;
    DeviceKind kind;
    int64_t joined_at;
    int64_t seen_at; /* kept to the day */
} StoreDevice;

typedef struct {
    StoreDevice items[PROTO_MAX_DEVICES]; /* in the order of joining */
    size_t count;
    int64_t recovery_made_at; /* 0 if the player has no recovery code */
} StoreDevices;

typedef struct {
    /* A Course's `id`, "daily:YYYY-MM-DD" or "event:NAME:NUMBER". */
    char name[COURSE_NAME_SIZE];
    SimMode mode;
    uint32_t total; /* players on it */
} StoreBoard;

/* A run as it stands on one board. */
typedef struct {
    RunId run;
    char board[COURSE_NAME_SIZE];
    char player[NAME_SIZE];
    uint32_t rank; /* from 1; 0 if its player has done better since, or where no rank is promised */
    SimMode mode;
    RunResult result;
    RunOrigin origin;
    bool live;
    uint32_t lag_ms; /* the worst, of a live run */
    int64_t stored_at;
    uint8_t look; /* its player's */
} StoreRow;

/* What identifies a stored run: a hash of its player's key and its canonical content, then the
 * first bytes of that key, which say where to look for it. */
RunId store_run_id(const PlayerKey *key, const Run *run);

/* The board of a UTC day, counted from 1970-01-01. Returns `name`. */
const char *store_daily_board(char name[COURSE_NAME_SIZE], int32_t day);
