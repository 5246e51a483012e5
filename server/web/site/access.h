/* Who may see a private server's site. It takes one of two proofs, and looks each up at every
 * request, so that a withdrawal or a ban holds at once:
 *
 * - an invitation's code, as ?invite= or in the cookie that this sets;
 * - a player's pass: a cookie that /play makes, of their device's key and its signature of the
 *   cookie's name. It opens this site for reading, and nothing else. */
#pragma once

#include "web/http/http_message.h"
#include "web/pages/sources.h"

typedef struct {
    bool is_stranger;
    char *cookie; /* to set, or NULL. Free with g_free() */
} Access;

Access access_check(const WebSources *sources, StoreReader *reader, const HttpRequest *request);

/* What this server's cookies' names start with, as servers on one host share their cookies. Free
 * with g_free(). */
char *access_cookie_stem(const WebSources *sources);
/* A value from a Cookie header, which may be NULL; or "". Free with g_free(). */
char *access_find_cookie(const char *header, const char *name);
