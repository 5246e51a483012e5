#include "web/moderate/moderator_login.h"

#include "base/hex.h"
#include "store/admin_reader.h"
#include "store/challenges.h"
#include "web/http/options.h"
#include "web/http/request_origin.h"

#include <sodium.h>
#include <string.h>

#define SIGNED_LABEL "ghostclimb moderator request 1"
#define NEEDS_HTTPS                                                                                \
    "Away from the server's own machine, moderating needs HTTPS. The operator's proxy must be in " \
    "web.trusted_proxies, and send X-Forwarded-For and X-Forwarded-Proto"

enum {
    CHALLENGE_SECONDS = 60,
    TICKET_SECONDS = 60 * 60
};

/* Something that only a server can have made. It travels as hex. */
typedef struct {
    int64_t expires_at;
    PlayerKey holder; /* a ticket's device; random in a challenge */
    RunId run;        /* a ticket's; zeros in a challenge */
    uint8_t code[crypto_auth_BYTES];
} Stamp;

_Static_assert(sizeof(ModeratorKeys) == 2 * (size_t)crypto_auth_KEYBYTES,
               "they are crypto_auth()'s");

static char *stamp_write(Stamp stamp, const uint8_t *key) {
    char text[2 * sizeof stamp + 1];
    crypto_auth(stamp.code, (const uint8_t *)&stamp, offsetof(Stamp, code), key);
    return g_strdup(hex_format(text, (const uint8_t *)&stamp, sizeof stamp));
}

static bool stamp_read(Stamp *stamp, const char *text, const uint8_t *key, int64_t now) {
    return hex_parse((uint8_t *)stamp, sizeof *stamp, text) &&
           crypto_auth_verify(stamp->code, (const uint8_t *)stamp, offsetof(Stamp, code), key) ==
               0 &&
           now < stamp->expires_at;
}

static bool is_direct(const HttpRequest *request) {
    return ip_address_is_loopback(request->peer) && !request_seems_proxied(request->handle);
}

bool moderator_check_channel(const HttpRequest *request, Error **error) {
    const char *scheme = request_header(request->handle, "X-Forwarded-Proto");
    return is_direct(request) || (request->is_forwarded && text_equal_any_case(scheme, "https")) ||
           error_set(error, ERROR_REFUSED, NEEDS_HTTPS);
}

/* A proxy that adds no header looks like a visitor on loopback, but the page's address shows it. */
static bool check_page(const HttpRequest *request, const char *site_url, Error **error) {
    const char *relation = request_header(request->handle, "Sec-Fetch-Site");
    g_autoptr(GUri) page = web_parse_url(request_header(request->handle, "Origin"), NULL);
    g_autoptr(GUri) site = web_parse_url(site_url, NULL);
    if (!page || !origin_is_own(request->handle, page, site) ||
        (*relation && !g_str_equal(relation, "same-origin"))) {
        return error_set(error, ERROR_REFUSED,
                         "Only this server's own pages may moderate. Behind a proxy, its operator "
                         "must set web.url");
    }
    return (is_direct(request) ? origin_is_local(page)
                               : g_str_equal(g_uri_get_scheme(page), "https")) ||
           error_set(error, ERROR_REFUSED, NEEDS_HTTPS);
}

char *moderator_make_challenge(const PageRequest *page) {
    Stamp stamp = {.expires_at = page->now + CHALLENGE_SECONDS};
    randombytes_buf(&stamp.holder, sizeof stamp.holder);
    return stamp_write(stamp, page->sources->moderator_keys.challenge);
}

static bool is_signed(const HttpRequest *request, const char *challenge, PlayerKey *device) {
    struct {
        PlayerKey device;
        uint8_t signature[crypto_sign_BYTES];
    } proof;
    const char *query = strchr(request->target, '?');
    AUTO_FREE char *text = g_strjoin("\n", SIGNED_LABEL, request_header(request->handle, "Origin"),
                                     challenge, query ? query + 1 : "", NULL);
    if (!hex_parse((uint8_t *)&proof, sizeof proof,
                   request_header(request->handle, "Ghostclimb-Signature"))) {
        return false;
    }
    *device = proof.device;
    return crypto_sign_verify_detached(proof.signature, (const uint8_t *)text, strlen(text),
                                       device->bytes) == 0;
}

static bool check_role(StoreReader *reader, const PlayerKey *device, StorePlayer *player,
                       Error **error) {
    AUTO(Error) problem = NULL;
    if (store_device_player(reader, device, player, &problem)) {
        return store_player_moderates(player) ||
               error_set(error, ERROR_REFUSED, "This browser plays as %s, who is not a moderator",
                         player->name);
    }
    if (problem->code == ERROR_NOT_FOUND) {
        return error_set(error, ERROR_REFUSED, "This browser is not a player on this server");
    }
    error_pass(error, TAKE(problem));
    return false;
}

bool moderator_check_request(const PageRequest *page, const HttpRequest *request,
                             Moderator *moderator, Error **error) {
    const WebSources *sources = page->sources;
    const char *text = request_header(request->handle, "Ghostclimb-Challenge");
    Stamp challenge;
    if (!check_page(request, sources->options->url, error)) {
        return false;
    }
    if (!stamp_read(&challenge, text, sources->moderator_keys.challenge, page->now) ||
        !is_signed(request, text, &moderator->device)) {
        return error_set(error, ERROR_REFUSED, "The request is not signed over a fresh challenge");
    }
    return check_role(page->reader, &moderator->device, &moderator->player, error) &&
           store_use_challenge(sources->store, challenge.code, sizeof challenge.code, page->now,
                               error);
}

char *moderator_make_ticket(const PageRequest *page, const Moderator *moderator, const RunId *run) {
    return stamp_write((Stamp){page->now + TICKET_SECONDS, moderator->device, .run = *run},
                       page->sources->moderator_keys.ticket);
}

bool moderator_check_ticket(const PageRequest *page, const char *ticket, const RunId *run,
                            Error **error) {
    Stamp stamp;
    StorePlayer player;
    return (stamp_read(&stamp, ticket, page->sources->moderator_keys.ticket, page->now) &&
            memcmp(&stamp.run, run, sizeof *run) == 0 &&
            check_role(page->reader, &stamp.holder, &player, NULL)) ||
           error_set(error, ERROR_REFUSED, "This link has expired; open the run's page again");
}
