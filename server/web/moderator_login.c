#include "web/moderator_login.h"

#include "base/hex.h"
#include "core/monitor/clock.h"
#include "store/admin_reader.h"
#include "web/options.h"
#include "web/request_origin.h"

#include <sodium.h>
#include <string.h>

#define SIGNED_LABEL "ghostclimb moderator request 1"
#define NEEDS_HTTPS                                                                                \
    "Away from the server's own machine, moderating needs HTTPS. The operator's proxy must be in " \
    "web.trusted_proxies, and send X-Forwarded-For and X-Forwarded-Proto"

enum {
    CHALLENGE_MS = MINUTE_MS,
    TICKET_MS = HOUR_MS
};

/* Something that only this process can have made. It travels as hex. */
typedef struct {
    int64_t expires_ms;
    PlayerKey holder; /* a ticket's device; random in a challenge */
    RunId run;        /* a ticket's; zeros in a challenge */
    uint8_t code[crypto_auth_BYTES];
} Stamp;

struct ModeratorLogin {
    uint8_t challenge_key[crypto_auth_KEYBYTES], ticket_key[crypto_auth_KEYBYTES];
    GMutex mutex;
    GQueue used; /* the Stamps of challenges that may not have expired, in the order of use */
};

ModeratorLogin *moderator_login_new(void) {
    ModeratorLogin *login = g_new0(ModeratorLogin, 1);
    crypto_auth_keygen(login->challenge_key);
    crypto_auth_keygen(login->ticket_key);
    g_mutex_init(&login->mutex);
    return login;
}

void moderator_login_free(ModeratorLogin *login) {
    g_queue_clear_full(&login->used, g_free);
    g_mutex_clear(&login->mutex);
    g_free(login);
}

static char *stamp_write(Stamp stamp, const uint8_t *key) {
    char text[2 * sizeof stamp + 1];
    crypto_auth(stamp.code, (const uint8_t *)&stamp, offsetof(Stamp, code), key);
    return g_strdup(hex_format(text, (const uint8_t *)&stamp, sizeof stamp));
}

static bool stamp_read(Stamp *stamp, const char *text, const uint8_t *key, int64_t now_ms) {
    return hex_parse((uint8_t *)stamp, sizeof *stamp, text) &&
           crypto_auth_verify(stamp->code, (const uint8_t *)stamp, offsetof(Stamp, code), key) ==
               0 &&
           now_ms < stamp->expires_ms;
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

char *moderator_make_challenge(const ModeratorLogin *login, int64_t now_ms) {
    Stamp stamp = {.expires_ms = now_ms + CHALLENGE_MS};
    randombytes_buf(&stamp.holder, sizeof stamp.holder);
    return stamp_write(stamp, login->challenge_key);
}

static int compare_stamps(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Stamp));
}

/* False if it has served already. */
static bool use_challenge(ModeratorLogin *login, const Stamp *challenge, int64_t now_ms) {
    g_mutex_lock(&login->mutex);
    /* Another thread may be a little behind this one's time. */
    for (const Stamp *oldest; (oldest = g_queue_peek_head(&login->used)) &&
                              oldest->expires_ms + CHALLENGE_MS < now_ms;) {
        g_free(g_queue_pop_head(&login->used));
    }
    bool is_fresh = !g_queue_find_custom(&login->used, challenge, compare_stamps);
    if (is_fresh) {
        g_queue_push_tail(&login->used, g_memdup2(challenge, sizeof *challenge));
    }
    g_mutex_unlock(&login->mutex);
    return is_fresh;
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

bool moderator_check_request(ModeratorLogin *login, StoreReader *reader, const HttpRequest *request,
                             const char *site_url, Moderator *moderator, Error **error) {
    const char *text = request_header(request->handle, "Ghostclimb-Challenge");
    Stamp challenge;
    if (!check_page(request, site_url, error)) {
        return false;
    }
    if (!stamp_read(&challenge, text, login->challenge_key, request->now_ms) ||
        !is_signed(request, text, &moderator->device)) {
        return error_set(error, ERROR_REFUSED, "The request is not signed over a fresh challenge");
    }
    return check_role(reader, &moderator->device, &moderator->player, error) &&
           (use_challenge(login, &challenge, request->now_ms) ||
            error_set(error, ERROR_REFUSED, "That challenge has been used"));
}

char *moderator_make_ticket(const ModeratorLogin *login, const Moderator *moderator,
                            const RunId *run, int64_t now_ms) {
    return stamp_write((Stamp){now_ms + TICKET_MS, moderator->device, .run = *run},
                       login->ticket_key);
}

bool moderator_check_ticket(const ModeratorLogin *login, StoreReader *reader, const char *ticket,
                            const RunId *run, int64_t now_ms, Error **error) {
    Stamp stamp;
    StorePlayer player;
    return (stamp_read(&stamp, ticket, login->ticket_key, now_ms) &&
            memcmp(&stamp.run, run, sizeof *run) == 0 &&
            check_role(reader, &stamp.holder, &player, NULL)) ||
           error_set(error, ERROR_REFUSED, "This link has expired; open the run's page again");
}
