/* What an operator decides about the core. host/settings.c gives each its name and default. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Whose `bot` and `edited` runs are taken. */
typedef enum {
    BOTS_FROM_NOBODY,
    BOTS_FROM_LOOPBACK,
    BOTS_FROM_ANYONE
} BotPolicy;

typedef enum {
    ACCESS_OPEN,
    ACCESS_INVITE /* only its players, and whoever has an invitation */
} AccessPolicy;

/* What is rationed over time. */
typedef enum {
    LIMIT_HANDSHAKES,  /* a minute */
    LIMIT_IDENTITIES,  /* new players, an hour */
    LIMIT_RENAMES,     /* an hour */
    LIMIT_BOARDS,      /* new ones, an hour */
    LIMIT_SUBMISSIONS, /* uploads and live starts, a minute */
    LIMIT_TICKS,       /* simulated, a minute */
    LIMIT_DOWNLOADS,   /* KiB of ghosts read, a minute */
    LIMIT_REQUESTS,    /* all else that gets an answer, a minute */
    LIMIT_MESSAGES,    /* of any kind, a minute */
    LIMIT_STORED,      /* KiB added to the database in any 24 hours */
    LIMIT_GUESSES,     /* wrong codes, a minute */
    LIMIT_DEVICES,     /* codes made or used and devices removed, an hour */
    LIMIT_REPORTS,     /* to the moderators, an hour */
    LIMIT_COUNT
} LimitKind;

/* What one player, or one address, may use. 0 means no limit. */
typedef struct {
    uint32_t rates[LIMIT_COUNT];
    uint32_t queued_kib; /* held for it: uploads, downloads and its live run */
} Quota;

typedef struct {
    char *name;
    char *motd, *featured; /* "" for none */
    uint32_t access;       /* an AccessPolicy */
    uint32_t bots;         /* a BotPolicy */
    bool limit_loopback;
    Quota peer, address;
    uint32_t queued_kib; /* of the whole server */
} Policy;
