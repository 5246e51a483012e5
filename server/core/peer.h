/* One connected player, and the ways to answer them. */
#pragma once

#include "core/downloads.h"
#include "core/live.h"
#include "core/login.h"
#include "core/room.h"
#include "core/stage.h"
#include "core/state.h"
#include "core/uploads.h"

struct Peer {
    Core *core;
    GList link; /* in Core.peers, or once dismissed in Core.dismissed */
    PeerId id;
    uint32_t ip;
    PlayerKey key;
    char name[PROTO_NAME_SIZE];
    Account account;
    bool dismissed; /* it is sent nothing more, and is not listened to */
    bool absent;    /* its connection is gone, but its run or its race waits for it to come back */
    Clock heard;    /* when the message being handled arrived */

    Login login;
    Uploads uploads;
    Downloads downloads;
    unsigned pages_pending;
    Live live;
    Seat seat;
    RaceRoom *room; /* or NULL */
};

/* What work that outlasts a call keeps of its peer, who may be gone when it is done. */
typedef struct {
    Core *core;
    PeerId peer;
    uint32_t request;
} Ticket;

Ticket peer_ticket(const Peer *peer, uint32_t request);
/* NULL if the peer has left or is dismissed. */
Peer *peer_find(Core *core, PeerId id);

void peer_send(Peer *peer, const Message *message);
size_t peer_backlog(const Peer *peer);

/* Answers a request with MSG_FAILURE. */
void peer_fail(Peer *peer, uint32_t request, Failure failure);

/* Says goodbye. The peer stays valid until the next step, so this is safe from anywhere. */
void peer_dismiss(Peer *peer, Failure failure);
/* The same, for a client that broke the protocol by sending `what`. */
void peer_reject(Peer *peer, const char *what);

/* The store's queue is full. */
Failure failure_busy(void);
/* A database error is logged, and the player is told only to retry. */
Failure failure_of(const Error *error);
