/* Proves that a request is a moderator's. docs/moderation.md gives the exchange.
 *
 * There is no session and no cookie, so a browser has nothing that another site could make it send.
 * Each request is signed by a device's key, over a challenge that serves once. The role is looked
 * up each time, so its loss holds at once. Any thread. A refusal is ERROR_REFUSED. */
#pragma once

#include "store/reader.h"
#include "web/http_message.h"

typedef struct ModeratorLogin ModeratorLogin;

ModeratorLogin *moderator_login_new(void);
void moderator_login_free(ModeratorLogin *login);

/* Whether the request is from this very machine, or came by HTTPS to a trusted proxy. */
bool moderator_check_channel(const HttpRequest *request, Error **error);

/* Text for g_free(). It takes no memory here until a moderator has used it. */
char *moderator_make_challenge(const ModeratorLogin *login, int64_t now_ms);

typedef struct {
    PlayerKey device;
    StorePlayer player;
} Moderator;

/* For a POST whose channel has been checked. `site_url` is web.url, or "". */
bool moderator_check_request(ModeratorLogin *login, StoreReader *reader, const HttpRequest *request,
                             const char *site_url, Moderator *moderator, Error **error);

/* A ticket lets a link, which cannot sign, download one run for an hour, while its moderator is
 * one. It is text for g_free(). */
char *moderator_make_ticket(const ModeratorLogin *login, const Moderator *moderator,
                            const RunId *run, int64_t now_ms);
bool moderator_check_ticket(const ModeratorLogin *login, StoreReader *reader, const char *ticket,
                            const RunId *run, int64_t now_ms, Error **error);
