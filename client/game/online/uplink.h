/* The thread that keeps a connection up, so that the game's never waits for a key file, a child
 * process, DNS or the network, and a long frame never looks like an outage.
 *
 * It knows whole messages, and not what they say. One thread makes all these calls. */
#pragma once

#include "game/online/online.h"
#include "net/address.h"
#include "proto/link.h"

typedef struct {
    bool solo, hosting;
    ServerName name; /* unless solo */
    bool pin_first;  /* the player has chosen to trust name.fingerprint */
} UplinkTarget;

typedef enum {
    UPLINK_EXPECTS, /* `fingerprint` is the key that the server must show */
    UPLINK_OPEN,    /* to the server with this `fingerprint`; when hosting, at `shared` */
    UPLINK_MESSAGE,
    UPLINK_DOWN,      /* or an attempt failed; `problem` says why */
    UPLINK_WRONG_KEY, /* it showed this `fingerprint` */
} UplinkEventKind;

typedef struct {
    UplinkEventKind kind;
    unsigned target, connection; /* which, counting from 1 */
    Fingerprint fingerprint;
    NetAddress shared;
    char *problem;
    Blob *message;
} UplinkEvent;

void uplink_event_free(UplinkEvent *event);
DEFINE_AUTO(UplinkEvent, uplink_event_free)

typedef struct Uplink Uplink;

/* Copies what it needs. It is idle until it has a target. */
Uplink *uplink_new(const OnlineConfig *config);

/* Leaves the present server, of which no more is heard, for this one. */
void uplink_aim(Uplink *uplink, const UplinkTarget *target);
/* Cuts a back-off short. */
void uplink_hurry(Uplink *uplink);
/* Gives up the connection that was last opened, as its server is talking nonsense. */
void uplink_hang_up(Uplink *uplink);

/* Returns NULL if there is none. */
UplinkEvent *uplink_next_event(Uplink *uplink);
/* Sends on the connection of the last UPLINK_OPEN that was taken. */
Link uplink_link(Uplink *uplink);
unsigned uplink_round_trip_ms(const Uplink *uplink);

/* Waits for the thread, and for the solo server. */
void uplink_free(Uplink *uplink);
