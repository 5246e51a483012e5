/* Who a peer is: the hello, names, and what moderators do to a player who is connected. */
#pragma once

#include "core/state.h"

#include <glib.h>

typedef enum {
    LOGIN_AWAITED,
    LOGIN_PENDING, /* the store is being asked */
    LOGIN_DONE
} LoginPhase;

typedef struct {
    LoginPhase phase;
    bool is_stored;        /* false for a new player who came while nothing could be written */
    int64_t player_number; /* see StorePlayer */
    int64_t deadline_ms;   /* for the hello */
    GQueue early;          /* messages that wait for the login: see dispatch.h */
} Login;

void login_begin(Peer *peer);
void login_hello(Peer *peer, const Message *message);
void login_rename(Peer *peer, const Message *message);
/* Dismisses a peer whose hello is overdue. */
void login_tick(Peer *peer);

/* A StoreWatcher, whose data is the core. */
void login_moderated(const StorePlayer *player, bool erased, void *data);

Why login_why_banned(void);
Why login_why_erased(void);
