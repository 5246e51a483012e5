/* Who may enter a private server: its players, and whoever holds an invitation. Codes are in their
 * proper spelling. These calls wait, on any thread, and the rules of reader.h apply. */
#pragma once

#include "store/store.h"

typedef struct {
    char code[DEVICE_CODE_SIZE];
    int64_t made_at;
    int64_t expires_at; /* it holds before this second; INT64_MAX for ever */
    uint32_t joined;    /* players who came by it */
} StoreInvite;

bool store_add_invite(Store *store, const StoreInvite *invite, Error **error);
/* Those who have come by it stay. */
bool store_withdraw_invite(Store *store, const char *code, Error **error);
/* The StoreInvites that are not withdrawn, oldest first. */
GArray *store_invites(StoreReader *reader, Error **error);

/* Where an invitation leads, as of the last start or reload, so that a stopped server can invite.
 */
typedef struct {
    char *page;   /* a URL, or "" if there is no site */
    char *game;   /* HOST:PORT */
    bool is_open; /* so nobody needs an invitation */
} StoreEntrance;

bool store_set_entrance(Store *store, const StoreEntrance *entrance, Error **error);
/* Zeros if no server has set it, or the database cannot be read. */
StoreEntrance store_entrance(StoreReader *reader);
void store_entrance_clear(StoreEntrance *entrance);
DEFINE_AUTO_CLEAR(StoreEntrance, store_entrance_clear)

/* Both are false if the database cannot be read. */
bool store_is_invited(StoreReader *reader, const char *code, int64_t now);
/* The device is that of a player who is not banned. */
bool store_is_member(StoreReader *reader, const PlayerKey *device);
