/* One connected player, and the ways to answer them. */
#pragma once

#include "core/limits/limits.h"
#include "core/players/transport.h"

#include <glib.h>

typedef struct {
    Clock now;
    Monitor *monitor;
    GQueue active;
    GQueue dismissed;    /* to be closed at the next step */
    size_t disconnected; /* peers in either queue whose connection is gone */
    uint64_t revision;   /* goes up with each act on a player that their peers are told of */
    bool is_draining;    /* see drain.h */
} PeerList;

typedef enum {
    LOGIN_AWAITED,
    LOGIN_PENDING, /* the store is being asked */
    LOGIN_DONE
} LoginPhase;

/* The start of a g_rc_box. */
struct Peer {
    PeerList *list;
    const Transport *transport; /* NULL once the connection is gone */
    uint64_t connection;
    IpAddress address;
    PlayerKey device;
    Account account;
    Clock heard; /* when it joined or left, or when the message being handled arrived */
    GList link;
    bool dismissed; /* it is sent nothing more, and is not listened to */
    unsigned pages_pending, runs_with_store, device_acts_pending;
    unsigned outdated_parts; /* PlayerParts that wait for rechecks.h */
    bool is_syncing;         /* the store is merging its progress */

    LoginPhase login;
    PlayerKey player; /* zeros until the store says whose the device is, and then fixed */
    char name[PROTO_NAME_SIZE];
    uint8_t look;
    int64_t player_number; /* see StorePlayer */
    bool is_stored;        /* false for a new player who came while nothing could be written */
};

/* Work that outlasts a call holds a reference, and may find the peer no longer listening. */
Peer *peer_ref(Peer *peer);
void peer_unref(Peer *peer);
DEFINE_AUTO(Peer, peer_unref)

static inline bool peer_is_listening(const Peer *peer) {
    return peer->transport && !peer->dismissed;
}

static inline int64_t peer_now_ms(const Peer *peer) {
    return peer->list->now.steady_ms;
}

/* Does nothing unless it is listening. */
void peer_send(Peer *peer, const Message *message);
/* To each peer that has logged in. */
void peer_list_send(const PeerList *peers, const Message *message);
size_t peer_backlog(const Peer *peer);
/* True if it is not reading what it is sent, and so should be sent nothing long. */
bool peer_is_behind(const Peer *peer);

/* Answers a request with MSG_FAILURE. */
void peer_fail(Peer *peer, uint32_t request, Failure failure);
/* `type` is MSG_VERDICT or MSG_DAILY_VERDICT. `since_ms` is when the run arrived. */
void peer_send_verdict(Peer *peer, MessageType type, uint32_t request, Verdict verdict,
                       int64_t since_ms);

/* Says goodbye. The peer stays valid until the next step, so this is safe from anywhere. */
void peer_dismiss(Peer *peer, Failure failure);
/* The same, for a client that broke the protocol by sending `what`. */
void peer_reject(Peer *peer, const char *what);

Verdict verdict_refusal(Why why, uint32_t tick);
Verdict verdict_retry(Why why);

/* The store's queue is full. */
Failure failure_busy(void);
Failure failure_unreadable(void);
Failure failure_banned(void);
Failure failure_erased(void);
/* A database error is logged, and the player is told only to retry. */
Failure failure_from_error(const Error *error);
/* The same for a read, unless the database is away, which the store logs once. */
Failure failure_of_read(Store *store, const Error *error);
