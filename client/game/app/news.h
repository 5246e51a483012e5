/* Tells the player what happens behind the screens: the connection, verdicts that come late, runs
 * that were rescued. A question waits until they are in a menu. */
#pragma once

#include "game/app/app.h"
#include "game/online/online.h"

typedef struct {
    OnlineState told;     /* the state of the connection that the player last heard of */
    bool expects_arrival; /* they have just chosen a server */
    bool importing;       /* an identity */
    char doubted_key[FINGERPRINT_TEXT_SIZE]; /* that they were last asked about */
} News;

void news_update(App *app);
/* Says how the next attempt to connect goes, even if nothing changes. */
void news_expect_arrival(App *app);
/* Asks whether to send the player's bests to this server. */
void news_offer_upload(App *app);

/* Nobody else can reach the solo server, so its daily is no contest. */
bool news_daily_is_practice(const App *app);
/* Who the player is and where, on one line. It lasts as app_format()'s text does. */
const char *news_whereabouts(App *app);
/* Why an answer has not come yet. */
const char *news_why_waiting(App *app);
/* A badge in a corner, while there is no connection. */
void news_draw(const App *app, DrawList *list);
