/* Who a peer is: the hello, names, and what moderators do to a player who is connected. */
#pragma once

#include "core/players/peer.h"
#include "store/store.h"

typedef struct {
    Store *store;
    const Policy *policy;
    void (*welcomed)(Peer *peer);
    void (*renamed)(Peer *peer);
    /* Has a stranger to a private server enter the code of a player whose device it is to be. */
    void (*join_player)(Peer *peer, const char *code);
    const SiteAddress *local_site, *remote_site;
    const ServerRoute *route; /* see Welcome */
} Logins;

/* All of a welcome but the name. */
Welcome login_describe_server(const Logins *logins, const Peer *peer);

void login_hello(const Logins *logins, Peer *peer, const Message *message);
void login_rename(const Logins *logins, Peer *peer, const Message *message);
/* Dismisses a peer whose hello is overdue. */
void login_tick(Peer *peer);
/* Tells a peer of its player's ban or new name, if there is one. */
void login_update(const Logins *logins, Peer *peer, const StorePlayer *player);
/* The same for all of a player's devices, and for an erasure too. */
void login_update_all(const Logins *logins, PeerList *peers, const StorePlayer *player,
                      bool erased);
