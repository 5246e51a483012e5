#include "desktop/platform/network.h"

#include "desktop/platform/solo_server.h"
#include "net/connect.h"
#include "net/profile_folder.h"
#include "os/clock.h"
#include "os/wakeup.h"

#include <assert.h>
#include <glib.h>
#include <stdatomic.h>

static_assert((int)SERVER_KEY_TEXT_SIZE == FINGERPRINT_TEXT_SIZE, "a key is its fingerprint");
static_assert(SERVER_ADDRESS_SIZE >= NET_HOST_SIZE + sizeof ":65535", "any address fits");

typedef struct DesktopNetwork DesktopNetwork;

/* One link, from finding its server to its end. Both threads hold a reference. */
typedef struct {
    const DesktopNetwork *network;
    unsigned number;
    ServerChoice server;
    GAsyncQueue *outgoing; /* of Blob */
    atomic_bool given_up;
    atomic_size_t outgoing_bytes, wire_bytes; /* of the messages that wait in each place */
    atomic_uint round_trip_ms;
} LinkAttempt;

struct DesktopNetwork {
    const char *folder;
    char *server_program, *host_address;
    EventQueue *events;
    int wakeup;
    GThreadPool *thread;  /* makes attempts in turn, so that solo servers never overlap */
    LinkAttempt *attempt; /* the game's thread's; or NULL */
};

static void attempt_clear(void *attempt) {
    g_async_queue_unref(((LinkAttempt *)attempt)->outgoing);
}

/* The link's thread. */

static bool report(const LinkAttempt *attempt, PlatformEvent event) {
    return event_queue_push_link(attempt->network->events, attempt->number, event);
}

static char *key_text(const Fingerprint *key) {
    char text[FINGERPRINT_TEXT_SIZE];
    return text_copy(fingerprint_format(text, key));
}

static void report_expected_key(void *attempt, const Fingerprint *key) {
    report(attempt, (PlatformEvent){PLATFORM_LINK_EXPECTS, .text = key_text(key)});
}

static bool report_message(void *attempt, const uint8_t *data, size_t size) {
    return report(attempt, (PlatformEvent){PLATFORM_LINK_MESSAGE, .blob = blob_copy(data, size)});
}

/* Until the descriptor is readable, the game calls, or the time is up. False if it has given up. */
static bool wait_for(void *context, int descriptor, int limit_ms) {
    const LinkAttempt *attempt = context;
    int wakeup = attempt->network->wakeup;
    GPollFD watched[] = {{.fd = wakeup, .events = G_IO_IN}, {.fd = descriptor, .events = G_IO_IN}};
    g_poll(watched, G_N_ELEMENTS(watched), attempt->given_up ? 0 : limit_ms);
    wakeup_clear(wakeup);
    return !attempt->given_up;
}

static void send_outgoing(LinkAttempt *attempt, NetClient *client) {
    Link link = net_client_link(client);
    for (Blob *message; (message = g_async_queue_try_pop(attempt->outgoing)); blob_unref(message)) {
        link.send(link.context, message->data, message->size);
        attempt->wire_bytes += message->size;
        attempt->outgoing_bytes -= message->size;
    }
    net_client_flush(client);
    attempt->wire_bytes = link.backlog(link.context);
    attempt->round_trip_ms = net_client_round_trip_ms(client);
}

/* What the game sent before it gave up still goes out. */
static void serve(LinkAttempt *attempt, NetClient *client, Error **error) {
    for (bool wanted = true; wanted;) {
        wanted = wait_for(attempt, net_client_socket(client), net_client_wait_ms(client));
        if (net_client_receive(client, clock_now_ms()) != NET_OPEN) {
            const char *address = attempt->server.address;
            error_put(error, ERROR_NETWORK, "%s %s", *address ? address : "the game's own server",
                      net_client_problem(client));
            return;
        }
        send_outgoing(attempt, client);
    }
}

static bool name_remote(const LinkAttempt *attempt, ServerName *name, Error **error) {
    const ServerChoice *server = &attempt->server;
    if (!server_name_parse(name, server->address, error)) {
        return false;
    }
    name->has_fingerprint = fingerprint_parse(&name->fingerprint, server->key);
    return !server->trusted ||
           profile_folder_pin(attempt->network->folder, name, &name->fingerprint, error);
}

static void open_link(LinkAttempt *attempt, Error **error) {
    const DesktopNetwork *network = attempt->network;
    bool is_solo = !attempt->server.address[0];
    ConnectConfig config = {.profile = network->folder,
                            .skip_pins = is_solo || attempt->server.prefix[0],
                            .context = attempt,
                            .received = report_message,
                            .expects = is_solo ? NULL : report_expected_key,
                            .wait = wait_for};
    const char *listen = attempt->server.hosting ? network->host_address : NULL;
    AUTO(SoloServer) solo = is_solo ? solo_server_open(network->folder, network->server_program,
                                                       listen, &config.name, error)
                                    : NULL;
    if (is_solo ? !solo : !name_remote(attempt, &config.name, error)) {
        return;
    }
    ConnectResult result = net_connect(&config, error);
    AUTO(NetClient) client = result.client;
    if (result.wrong_key && !is_solo) {
        error_clear(error);
        report(attempt, (PlatformEvent){PLATFORM_LINK_WRONG_KEY, .text = key_text(&result.shown)});
    } else if (client) {
        char address[NET_ADDRESS_TEXT_SIZE];
        PlatformEvent open = {PLATFORM_LINK_OPEN, .text = key_text(&result.shown),
                              .address = text_copy(net_address_format(address, result.address))};
        if (attempt->server.hosting) {
            open.share_address = solo_server_share_address(&config.name);
            open.share_port = config.name.port;
        }
        report(attempt, open);
        serve(attempt, client, error);
    }
}

static void make_attempt(void *data, G_GNUC_UNUSED void *unused) {
    LinkAttempt *attempt = data;
    Error *error = NULL;
    if (!attempt->given_up) {
        open_link(attempt, &error);
    }
    if (error) {
        report(attempt, (PlatformEvent){PLATFORM_LINK_CLOSED, .error = error});
    }
    g_atomic_rc_box_release_full(attempt, attempt_clear);
}

/* The game's thread. */

bool desktop_parse_server(G_GNUC_UNUSED void *context, const char *text, ServerChoice *server,
                          Error **error) {
    ServerName name;
    if (!server_name_parse(&name, text, error)) {
        return false;
    }
    AUTO_FREE char *address = server_name_format(&name);
    *server = (ServerChoice){0};
    text_store(server->address, sizeof server->address, address);
    if (name.has_fingerprint) {
        fingerprint_format(server->key, &name.fingerprint);
    }
    return true;
}

static void end_link(void *context) {
    DesktopNetwork *network = context;
    event_queue_begin_link(network->events);
    if (network->attempt) {
        network->attempt->given_up = true;
        g_atomic_rc_box_release_full(TAKE(network->attempt), attempt_clear);
        wakeup_signal(network->wakeup);
    }
}

static void begin_link(void *context, const ServerChoice *server) {
    DesktopNetwork *network = context;
    end_link(network);
    LinkAttempt *attempt = network->attempt = g_atomic_rc_box_new0(LinkAttempt);
    attempt->network = network;
    attempt->number = event_queue_begin_link(network->events);
    attempt->server = *server;
    attempt->outgoing = g_async_queue_new_full((GDestroyNotify)blob_unref);
    g_thread_pool_push(network->thread, g_atomic_rc_box_acquire(attempt), NULL);
}

static void send_message(void *context, const uint8_t *data, size_t size) {
    const DesktopNetwork *network = context;
    network->attempt->outgoing_bytes += size;
    g_async_queue_push(network->attempt->outgoing, blob_copy(data, size));
    wakeup_signal(network->wakeup);
}

static size_t backlog(void *context) {
    const LinkAttempt *attempt = ((DesktopNetwork *)context)->attempt;
    return attempt->outgoing_bytes + attempt->wire_bytes;
}

static unsigned round_trip_ms(void *context) {
    return ((DesktopNetwork *)context)->attempt->round_trip_ms;
}

bool desktop_network_open(PlatformNetwork *network, const char *folder, const DesktopConfig *config,
                          EventQueue *events, Error **error) {
    int wakeup = wakeup_new(error);
    if (wakeup < 0) {
        return false;
    }
    DesktopNetwork *context = memory_new(DesktopNetwork, 1);
    *context = (DesktopNetwork){
        .folder = folder,
        .server_program = text_copy(config->server_program),
        .host_address = text_copy(config->host_address ? config->host_address : "0.0.0.0"),
        .events = events,
        .wakeup = wakeup,
        .thread = g_thread_pool_new(make_attempt, NULL, 1, TRUE, NULL)};
    *network = (PlatformNetwork){.context = context,
                                 .parse_server = desktop_parse_server,
                                 .connect = begin_link,
                                 .disconnect = end_link,
                                 .link = {context, send_message, backlog},
                                 .round_trip_ms = round_trip_ms};
    return true;
}

void desktop_network_close(void *context) {
    DesktopNetwork *network = context;
    end_link(network);
    g_thread_pool_free(network->thread, FALSE, TRUE);
    wakeup_free(network->wakeup);
    free(network->server_program);
    free(network->host_address);
    free(network);
}
