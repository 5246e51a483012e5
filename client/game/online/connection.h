/* The game's connection: which server it is for, who the player is there, and the session while
 * there is one. It connects, and reconnects, by itself.
 *
 * Behind the chosen address may stand several servers with one key. Any will do, except for a room
 * or a live run, which is on one. So after a drop or a MSG_ELSEWHERE it tries only that one, for
 * PROTO_HOLD_UP_MS, and then the chosen address again. */
#pragma once

#include "game/profile/run_store.h"
#include "proto/session.h"

typedef enum {
    ONLINE_CONNECTING, /* for the first time, or to a room's server */
    ONLINE_CONNECTED,
    ONLINE_OFFLINE,     /* and trying again */
    ONLINE_KEY_CHANGED, /* see connection_trust_new_key() */
    ONLINE_NO_SERVER,   /* on this platform, ever */
} OnlineState;

typedef struct {
    OnlineState state;
    char *problem; /* why it is not connected and what to do, or "" */
    bool solo;     /* on the game's own server, whose daily is only practice */
    char *address; /* as the player gave it, or "" when solo */
    char server_name[PROTO_NAME_SIZE];
    char motd[PROTO_MOTD_SIZE], featured[COURSE_NAME_SIZE]; /* see Welcome */
    char fingerprint[SERVER_KEY_TEXT_SIZE];                 /* the key that is trusted, or "" */
    char new_fingerprint[SERVER_KEY_TEXT_SIZE];             /* of ONLINE_KEY_CHANGED */
    char name[PROTO_NAME_SIZE]; /* the player's on this server; until then, the one to ask for */
    unsigned unsent;            /* runs that await this server's verdict */
    unsigned round_trip_ms;

    char link_base[PROTO_URL_SIZE]; /* see proto/link_base.h; "" until it is reached */
    unsigned game_port;             /* see SiteAddress */

    bool hosting;
    char share_address[SERVER_ADDRESS_SIZE]; /* for friends nearby; "" until the server is up */
    unsigned share_port;                     /* the UDP port to forward, for friends elsewhere */
} OnlineStatus;

typedef struct ServerConnection ServerConnection;

/* Moves to another server, or with NULL to solo. If it is no address, nothing changes. */
bool connection_choose_server(ServerConnection *connection, const char *address, Error **error);
/* Shows this server a code or link of invite.h, from the next attempt on. */
bool connection_set_invite(ServerConnection *connection, const char *typed, Error **error);
/* Opens the solo server to friends, moving to it first, or closes it again. */
void connection_set_hosting(ServerConnection *connection, bool hosting);
/* Accepts the key that the server now shows. Unsent runs go to it. */
void connection_trust_new_key(ServerConnection *connection);
/* Tries to connect now, instead of after the back-off. */
void connection_retry_now(ServerConnection *connection);

/* Asks for a name, here and on any server after. Offline, it is asked for on connecting. */
void connection_rename(ServerConnection *connection, const char *name);
/* Both are answered by NOTICE_IDENTITY. An import logs in again, as that player. */
void connection_export_identity(ServerConnection *connection, const char *path);
void connection_import_identity(ServerConnection *connection, const char *path);

/* The rest is for this folder. */

typedef enum {
    CONNECTION_OPENED,
    CONNECTION_CLOSED, /* or an attempt failed */
    CONNECTION_MOVED,  /* after CLOSED: to another server or identity, so forget all of the last */
} ConnectionChange;

typedef struct {
    void *context;
    void (*change)(void *context, ConnectionChange change);
    void (*receive)(void *context, const Message *message, Blob *blob); /* see SessionListener */
    /* Asked as a link drops: whether its server holds something that no other has. */
    bool (*is_awaited)(void *context);
} ConnectionListener;

/* What the other parts of an Online see of the connection. */
typedef struct {
    const GamePlatform *platform;
    Notices *notices;
    const OnlineStatus *status;
    Session *session; /* NULL while there is no link */
    int64_t now_us;   /* of the present frame */
    int64_t retry_us; /* when it next tries to connect, or INT64_MAX */
} OnlineContext;

/* When to try again after a failure. The wait doubles each time, and is spread at random so that a
 * server's clients do not all come back at once. Set *wait_ms to 0 after a success. */
int64_t back_off_until_us(const OnlineContext *online, int *wait_ms, int first_ms, int longest_ms);

/* Borrows the first three. It is idle until a server is chosen. `name` may be "". */
ServerConnection *connection_new(const GamePlatform *platform, Notices *notices, RunStore *runs,
                                 ConnectionListener listener, const char *name);
const OnlineContext *connection_context(const ServerConnection *connection);

/* Goes on to that server at the next update. */
void connection_follow(ServerConnection *connection, const ServerRoute *route);

void connection_set_time(ServerConnection *connection, int64_t now_us);
void connection_handle(ServerConnection *connection, const PlatformEvent *event);
void connection_update(ServerConnection *connection);
void connection_free(ServerConnection *connection);
