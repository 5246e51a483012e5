/* Connects to a server by name as the profile's player, with trust on first use: the server must
 * show the key in its name, or else the one that is pinned for it, and the key that it shows is
 * then pinned. A name with several addresses spreads players over them: they are tried in a random
 * order, until one lets the player in. Any thread. */
#pragma once

#include "net/client.h"

typedef struct {
    const char *profile; /* the folder */
    ServerName name;     /* 0.0.0.0 means this machine */
    bool skip_pins;      /* for an address that the player did not choose, and that may change */
    void *context;
    /* As in NetClientConfig. */
    bool (*received)(void *context, const uint8_t *data, size_t size);
    /* Told the key that will be insisted on, if there is one, before any waiting. May be NULL. */
    void (*expects)(void *context, const Fingerprint *key);
    /* Sleeps until the descriptor is readable, for at most `limit_ms`. False gives the attempt up.
     * With NULL it just sleeps. */
    bool (*wait)(void *context, int descriptor, int limit_ms);
} ConnectConfig;

typedef struct {
    NetClient *client;  /* NET_OPEN, and the caller's to free; or NULL, and the error says why */
    bool wrong_key;     /* the server showed another key than expected, and was told nothing */
    Fingerprint shown;  /* in both those cases */
    NetAddress address; /* that the name led to */
} ConnectResult;

/* Waits for the disk, DNS and the server. */
ConnectResult net_connect(const ConnectConfig *config, Error **error);
