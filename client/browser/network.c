/* The link to the page's own server: the login on its WebSocket, and then a message a frame. */
#include "base/array.h"
#include "browser/platform.h"
#include "proto/socket_login.h"

/* Runs wait for a server under its key. A page trusts its origin whatever key that shows, so its
 * runs wait under this one. */
static const char origin_key[] = "origin";

static void forget_link(BrowserPlatform *platform) {
    for (size_t i = arrlenu(platform->events); i-- > platform->taken;) {
        PlatformEventKind kind = platform->events[i].kind;
        if (kind == PLATFORM_LINK_OPEN || kind == PLATFORM_LINK_MESSAGE ||
            kind == PLATFORM_LINK_CLOSED) {
            platform_event_clear(&platform->events[i]);
            arrdel(platform->events, i);
        }
    }
}

static void connect_link(void *context, const ServerChoice *server) {
    BrowserPlatform *platform = context;
    forget_link(platform);
    platform->awaits_challenge = true;
    platform_push(platform, (PlatformEvent){PLATFORM_LINK_EXPECTS, .text = text_copy(origin_key)});
    browser_connect(server->prefix);
}

static void disconnect_link(void *context) {
    forget_link(context);
    browser_disconnect();
}

void network_closed(BrowserPlatform *platform, const char *reason) {
    platform_push(platform, (PlatformEvent){PLATFORM_LINK_CLOSED,
                                            .error = error_new(ERROR_NETWORK, "%s", reason)});
}

static void answer_challenge(BrowserPlatform *platform, const uint8_t *challenge, size_t size) {
    if (size > 0 && challenge[0] != PROTO_VERSION) {
        browser_disconnect();
        browser_outdated(challenge[0]);
        network_closed(platform, "the server has another version of the game");
    } else if (size != SOCKET_CHALLENGE_SIZE) {
        browser_disconnect();
        network_closed(platform, "what answers at this address is not a Ghostclimb server");
    } else {
        uint8_t text[SOCKET_SIGNED_SIZE];
        socket_login_text(text, challenge);
        browser_log_in(text, sizeof text);
        platform->awaits_challenge = false;
        platform_push(platform, (PlatformEvent){PLATFORM_LINK_OPEN, .text = text_copy(origin_key)});
    }
}

void network_received(BrowserPlatform *platform, const uint8_t *frame, size_t size) {
    if (platform->awaits_challenge) {
        answer_challenge(platform, frame, size);
    } else {
        platform_push(platform,
                      (PlatformEvent){PLATFORM_LINK_MESSAGE, .blob = blob_copy(frame, size)});
    }
}

static void send_message(void *context, const uint8_t *data, size_t size) {
    (void)context;
    browser_send(data, size);
}

static size_t backlog(void *context) {
    (void)context;
    return browser_backlog();
}

static unsigned round_trip_ms(void *context) {
    (void)context;
    return browser_round_trip_ms();
}

void network_init(BrowserPlatform *platform) {
    platform->game.network = (PlatformNetwork){.context = platform,
                                               .connect = connect_link,
                                               .disconnect = disconnect_link,
                                               .link = {platform, send_message, backlog},
                                               .round_trip_ms = round_trip_ms};
}
