/* Tells the player what happens behind the screens: the connection, verdicts that come late, runs
 * that were recovered. It also asks what to do about a server, once the player is in a menu. */
#pragma once

#include "game/screens/screens.h"

/* Starts with only the first two set. */
typedef struct Notifier {
    ScreenStack *screens;
    const Services *services;
    OnlineState told;     /* the state of the connection that the player last heard of */
    bool expects_arrival; /* they have just chosen a server */
    char asked_key[SERVER_KEY_TEXT_SIZE]; /* the changed key that they were last asked about */
    bool has_asked_invite;                /* for this server */
    char no_invite[PROTO_DETAIL_SIZE];    /* why they are yet to be asked for one, or "" */
    int64_t busy_us; /* when they were last doing anything but look at a run's results */
} Notifier;

/* Takes all the notices. */
void notifier_update(Notifier *notifier, Notices *notices);
void notifier_make_offers(Notifier *notifier); /* a part of that */

/* These say how the next attempt to connect goes, even if nothing changes. */
void notifier_ask_server(Screen *asker);
void notifier_leave_server(Screen *asker);
void notifier_retry_connection(Screen *asker);

/* Asks whether to send the player's bests to this server. */
void notifier_offer_upload(Screen *asker);
