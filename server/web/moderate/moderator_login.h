/* Proves that a request is a moderator's. docs/moderation.md gives the exchange.
 *
 * There is no session and no cookie, so a browser has nothing that another site could make it send.
 * Each request is signed by a device's key, over a challenge that serves once. The role is looked
 * up each time, so its loss holds at once. Any server of a database takes what another has given
 * out. Any thread. A refusal is ERROR_REFUSED. */
#pragma once

#include "web/http/http_message.h"
#include "web/pages/page.h"

/* Whether the request is from this very machine, or came by HTTPS to a trusted proxy. */
bool moderator_check_channel(const HttpRequest *request, Error **error);

/* Text for g_free(). Nothing is kept of it until a moderator has used it. */
char *moderator_make_challenge(const PageRequest *page);

typedef struct {
    PlayerKey device;
    StorePlayer player;
} Moderator;

/* For a POST whose channel has been checked. */
bool moderator_check_request(const PageRequest *page, const HttpRequest *request,
                             Moderator *moderator, Error **error);

/* A ticket lets a link, which cannot sign, download one run for an hour, while its moderator is
 * one. It is text for g_free(). */
char *moderator_make_ticket(const PageRequest *page, const Moderator *moderator, const RunId *run);
bool moderator_check_ticket(const PageRequest *page, const char *ticket, const RunId *run,
                            Error **error);
