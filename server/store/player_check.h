/* Whether a connection still is who it logged in as, and what it may have missed. */
#pragma once

#include "store/store.h"

typedef enum {
    PLAYER_PART_NAME = 1, /* with the ban, if any */
    PLAYER_PART_DEVICES = 2,
    PLAYER_PART_PROGRESS = 4,
    PLAYER_PARTS_ALL = 7
} PlayerPart;

typedef enum {
    PLAYER_SAME,
    PLAYER_UNKNOWN, /* erased, or not stored yet */
    PLAYER_LOST_DEVICE,
    PLAYER_MERGED
} PlayerStatus;

typedef struct {
    PlayerKey device, key;
    unsigned parts; /* that are wanted */

    /* Answers. The last three hold if it is PLAYER_SAME. */
    PlayerStatus status;
    StorePlayer player;
    StoreDevices devices;
    PlayerProgress progress;
} StorePlayerCheck;

/* The rules of reader.h apply. */
bool store_check_players(StoreReader *reader, StorePlayerCheck *checks, size_t count,
                         Error **error);
