/* All that the game needs from the network. No call here waits for the network, DNS or a disk.
 *
 * The game calls online_update() each frame and when woken, and then reads what it wants: the
 * status and notices here, and run.h, query.h, rivals.h and room.h. Whatever these return is
 * borrowed until the next call that takes the Online without const. It connects, and reconnects, by
 * itself. Times are monotonic microseconds, as g_get_monotonic_time() gives. All on one thread. */
#pragma once

#include "net/keys.h"
#include "proto/message.h"

typedef struct Online Online;

typedef struct {
    const char *folder;         /* the profile: see net/profile_folder.h */
    const char *server;         /* HOST[:PORT][#FINGERPRINT], or NULL to play solo */
    const char *name;           /* that the player chose, or NULL */
    const char *server_program; /* NULL for the ghostclimb-server beside this program */
    const char *host_address; /* where hosting listens; NULL for all addresses and the usual port */
    /* Called on another thread when online_update() has work, so the game may sleep. May be NULL.
     */
    void (*wake)(void *context);
    void *wake_context;
} OnlineConfig;

typedef enum {
    ONLINE_CONNECTING, /* for the first time */
    ONLINE_CONNECTED,
    ONLINE_OFFLINE,     /* and trying again */
    ONLINE_KEY_CHANGED, /* see online_trust_new_key() */
} OnlineState;

typedef struct {
    OnlineState state;
    const char *problem; /* why it is not connected and what to do, or "" */
    bool solo;           /* on the game's own server, whose daily is only practice */
    const char *address; /* as the player gave it, or "" when solo */
    char server_name[PROTO_NAME_SIZE];
    char fingerprint[FINGERPRINT_TEXT_SIZE];     /* the key that is trusted, or "" */
    char new_fingerprint[FINGERPRINT_TEXT_SIZE]; /* of ONLINE_KEY_CHANGED */
    char name[PROTO_NAME_SIZE]; /* the player's on this server; until then, the one to be asked for
                                 */
    unsigned unsent;            /* runs in this server's outbox */
    unsigned round_trip_ms;

    bool hosting;
    const char *share_address; /* for friends on the same network; "" until the server is up */
    unsigned share_port;       /* the UDP port to forward, for friends elsewhere */
} OnlineStatus;

typedef enum {
    NOTICE_CONNECTED,     /* on each login */
    NOTICE_NAMED,         /* `text` is "" if the name asked for was given, or says why not */
    NOTICE_VERDICT,       /* `verdict` on `run`. One of VERDICT_RETRY is followed by another */
    NOTICE_DAILY_VERDICT, /* `verdict` on the live part of a daily run, which `run` is if it is over
                           */
    NOTICE_NOT_LIVE,      /* the run under way has stopped counting as live; `text` says why */
    NOTICE_ROOM_REFUSED,  /* `text` says why */
    NOTICE_IDENTITY,      /* an export or import is done: `text` says so, or why not */
    NOTICE_TROUBLE,       /* `text`: such as an outbox that cannot be written */
} NoticeKind;

typedef struct {
    NoticeKind kind;
    bool failed;      /* it is bad news */
    const char *text; /* printable, never NULL */
    Run *run;         /* or NULL. The very Run that was handed in, if that was in this process */
    Verdict verdict;
} OnlineNotice;

Online *online_new(const OnlineConfig *config);

/* Returns true if anything that the game can see has changed, other than by time passing. */
bool online_update(Online *online, int64_t now_us);
/* The longest that an idle game may sleep before the next update, if it is not woken. */
int online_wait_ms(const Online *online);

const OnlineStatus *online_status(const Online *online);
/* The oldest notice not yet taken, or NULL. It is valid until the next call of this function. */
const OnlineNotice *online_next_notice(Online *online);

/* Moves to another server, or with NULL to solo. False, and nothing changes, if it is no address.
 */
bool online_choose_server(Online *online, const char *server, Error **error);
/* Opens the solo server to friends, moving to it first, or closes it again. */
void online_set_hosting(Online *online, bool hosting);
/* Accepts the key that the server now shows. Unsent runs go to it. */
void online_trust_new_key(Online *online);
/* Tries to connect now, instead of after the back-off. */
void online_retry_now(Online *online);

/* Asks for a name, here and on any server after. Offline, it is asked for on connecting. */
void online_rename(Online *online, const char *name);
void online_export_identity(Online *online, const char *path);
/* Logs in again as that player, under the name that they have. */
void online_import_identity(Online *online, const char *path);

/* Finishes writing the outbox, says goodbye, and ends the solo server. This alone may wait. Free
 * all queries first. */
void online_free(Online *online);
DEFINE_AUTO(Online, online_free)
