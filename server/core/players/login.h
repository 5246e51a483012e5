/* Who a peer is: the hello, names, and what moderators do to a player who is connected. */
#pragma once

#include "core/players/peer.h"
#include "store/store.h"

typedef struct {
    Store *store;
    const Policy *policy;
    void (*welcomed)(Peer *peer);
    void (*renamed)(Peer *peer);
    const SiteAddress *local_site, *remote_site;
} Logins;

void login_hello(const Logins *logins, Peer *peer, const Message *message);
void login_rename(const Logins *logins, Peer *peer, const Message *message);
/* Dismisses a peer whose hello is overdue. */
void login_tick(Peer *peer);
/* A moderator has made the peer's player into `player`, or erased them. */
void login_moderate(const Logins *logins, Peer *peer, const StorePlayer *player, bool erased);
