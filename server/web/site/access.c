#include "web/site/access.h"

#include "base/hex.h"
#include "proto/invite.h"
#include "store/invites.h"
#include "web/http/request_url.h"

#include <sodium.h>
#include <string.h>

enum {
    COOKIE_SECONDS = 365 * 24 * 60 * 60
};

char *access_cookie_stem(const WebSources *sources) {
    char key[FINGERPRINT_TEXT_SIZE];
    return g_strconcat("ghostclimb-", fingerprint_format(key, &sources->fingerprint), NULL);
}

char *access_find_cookie(const char *header, const char *name) {
    g_auto(GStrv) cookies = g_strsplit(header ? header : "", ";", -1);
    for (char **cookie = cookies; *cookie; cookie++) {
        if (g_str_has_prefix(g_strstrip(*cookie), name) && (*cookie)[strlen(name)] == '=') {
            return g_strdup(*cookie + strlen(name) + 1);
        }
    }
    return g_strdup("");
}

static bool is_invitation(StoreReader *reader, const char *text, char code[DEVICE_CODE_SIZE]) {
    return invite_parse(code, text, NULL) &&
           store_is_invited(reader, code, g_get_real_time() / G_USEC_PER_SEC);
}

static bool has_pass(StoreReader *reader, const HttpRequest *request, const char *name) {
    AUTO_FREE char *text = access_find_cookie(request->cookies, name);
    struct {
        PlayerKey device;
        uint8_t signature[crypto_sign_BYTES];
    } pass;
    return hex_parse((uint8_t *)&pass, sizeof pass, text) &&
           crypto_sign_verify_detached(pass.signature, (const uint8_t *)name, strlen(name),
                                       pass.device.bytes) == 0 &&
           store_is_member(reader, &pass.device);
}

/* It is not HttpOnly, as the game needs the code to join. */
static char *make_cookie(const WebSources *sources, const char *name, const char *code) {
    g_autoptr(GUri) url = web_parse_url(sources->options->url, NULL);
    AUTO_FREE char *path = g_uri_escape_string(url ? g_uri_get_path(url) : "", "/", false);
    bool is_secure = url && g_str_equal(g_uri_get_scheme(url), "https");
    return g_strdup_printf("%s=%s; Path=%s; Max-Age=%d; SameSite=Lax%s", name, code,
                           *path ? path : "/", COOKIE_SECONDS, is_secure ? "; Secure" : "");
}

Access access_check(const WebSources *sources, StoreReader *reader, const HttpRequest *request) {
    bool is_private = sources->policy->access != ACCESS_OPEN;
    if (!is_private || request->wait_ms > 0) {
        return (Access){.is_stranger = is_private};
    }
    AUTO_FREE char *stem = access_cookie_stem(sources);
    AUTO_FREE char *invite_name = g_strconcat(stem, "-invite", NULL);
    AUTO_FREE char *pass_name = g_strconcat(stem, "-pass", NULL);
    AUTO_CLEAR(RequestUrl) url = {0};
    char code[DEVICE_CODE_SIZE];
    if (request_url_parse(&url, request->target, NULL) &&
        is_invitation(reader, request_url_text(&url, "invite"), code)) {
        return (Access){.cookie = make_cookie(sources, invite_name, code)};
    }
    AUTO_FREE char *kept = access_find_cookie(request->cookies, invite_name);
    return (Access){.is_stranger = !is_invitation(reader, kept, code) &&
                                   !has_pass(reader, request, pass_name)};
}
