#include "net/client.h"

#include "net/packet_filter.h"
#include "net/udp_host.h"

#include <errno.h>
#include <sodium.h>

enum {
    PROBE_MS = 300,
    ANSWER_MS = 5000,   /* for the first probe to be answered */
    CONNECT_MS = 12000, /* for all up to the login */
    PING_MS = 1000,
    QUIET_MS = 2 * PING_MS, /* after this long a silence, probe to see if the server is there */
    RESEND_MS = 1000, /* with two round trips, ample for a frame to be resent and acknowledged */
    IDLE_WAIT_MS = 250,
};

struct NetClient {
    NetClientConfig config;
    Fingerprint expected;
    NetClientState state;
    char *problem;

    ENetHost *host;
    ENetAddress address;
    ENetPeer *peer; /* NULL until the cookie has come */
    FrameQueue queue;
    Channel *channel; /* NULL until ENet has connected */

    uint32_t token;
    Probe cookie; /* its kind is PROBE_COOKIE once it has come */
    int64_t now_ms, started_ms, probed_ms, heard_ms;
    int64_t reachable_ms; /* when a probe was first answered, since anything else was heard */
};

static bool is_alive(const NetClient *client) {
    return client->state == NET_CONNECTING || client->state == NET_OPEN;
}

PRINTF_LIKE(2, 3) static void fail(NetClient *client, const char *format, ...) {
    if (is_alive(client)) {
        client->problem = TEXT_FORMAT_ARGUMENTS(format);
        client->state = NET_CLOSED;
    }
}

static void receive_cookie(NetClient *client, const Probe *probe) {
    if (probe->version != PROTO_VERSION) {
        fail(client, "speaks protocol version %u, and this program version %u: %s", probe->version,
             PROTO_VERSION,
             probe->version > PROTO_VERSION ? "update Ghostclimb to play there"
                                            : "ask its operator to update it");
    } else if (client->cookie.kind != PROBE_COOKIE) {
        client->cookie = *probe;
    } else if (probe->instance != client->cookie.instance) {
        fail(client, "has restarted");
    } else if (client->reachable_ms <= client->heard_ms) {
        client->reachable_ms = client->now_ms;
    } else if (client->channel && client->now_ms - client->reachable_ms >
                                      RESEND_MS + 2LL * net_client_round_trip_ms(client)) {
        /* What we resend would have been acknowledged by now. It answers probes and nothing else:
         * it timed us out, or a router changed our port. */
        fail(client, "has lost the connection");
    }
}

static void receive_probe(NetClient *client, const Probe *probe) {
    bool is_refusal = client->peer && !client->channel && probe->cookie == client->cookie.cookie;
    if (probe->kind == PROBE_COOKIE && probe->token == client->token) {
        receive_cookie(client, probe);
    } else if (probe->kind == PROBE_FULL && is_refusal) {
        fail(client, "is full; try again later");
    } else if (probe->kind == PROBE_TOO_MANY && is_refusal) {
        fail(client, "has had too many connections from your address; try again later");
    }
}

/* Returns 1 to keep the datagram from ENet. */
static int intercept(ENetHost *host, G_GNUC_UNUSED ENetEvent *event) {
    NetClient *client = udp_host_owner(host);
    Probe probe;
    if (probe_read(&probe, host->receivedData, host->receivedDataLength)) {
        receive_probe(client, &probe);
        return 1;
    }
    ConnectRequest request;
    if (packet_filter_check(host, &request) != PACKET_TRAFFIC) {
        return 1;
    }
    client->heard_ms = client->now_ms;
    return 0;
}

static void log_in_if_trusted(NetClient *client) {
    Fingerprint shown = net_client_fingerprint(client);
    if (client->config.expected && !fingerprint_equal(&shown, client->config.expected)) {
        client->state = NET_WRONG_KEY;
        return;
    }
    channel_log_in(client->channel, &client->config.identity);
    client->state = NET_OPEN;
}

static void receive_frame(NetClient *client, const ENetPacket *packet) {
    Channel *channel = client->channel;
    channel_receive(channel, packet->data, packet->dataLength);
    if (channel->state == CHANNEL_AWAITING_TRUST) {
        log_in_if_trusted(client);
    }
    bool well_formed = true;
    size_t size = 0;
    const uint8_t *message = NULL;
    while (well_formed && (message = channel_next_message(channel, &size))) {
        well_formed = client->config.received(client->config.context, message, size);
    }
    if (!well_formed || channel->state == CHANNEL_BROKEN) {
        fail(client, "sent a malformed message");
    }
}

static void handle(NetClient *client, const ENetEvent *event) {
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        client->channel =
            channel_new_client(frame_queue_start(&client->queue, event->peer, PING_MS));
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        bool silent = client->now_ms - client->heard_ms >= QUIET_MS;
        fail(client, "%s", silent ? "has stopped answering" : "closed the connection");
    } else {
        if (is_alive(client)) {
            receive_frame(client, event->packet);
        }
        enet_packet_destroy(event->packet);
    }
}

/* A socket keeps the address that it was connected from. True if a new one would get another, as
 * after a move from one network to the next. */
static bool has_moved(const NetClient *client) {
    ENetSocket fresh = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress was;
    ENetAddress now;
    bool moved = fresh != ENET_SOCKET_NULL && enet_socket_connect(fresh, &client->address) == 0 &&
                 enet_socket_get_address(fresh, &now) == 0 &&
                 enet_socket_get_address(client->host->socket, &was) == 0 && now.host != was.host;
    enet_socket_destroy(fresh);
    return moved;
}

static void send_probe(NetClient *client) {
    if (has_moved(client)) {
        fail(client, "cannot be reached from this machine's old address");
    }
    Probe ask = {.version = PROTO_VERSION, .kind = PROBE_ASK, .token = client->token};
    udp_host_send_probe(client->host, &client->address, &ask);
    client->probed_ms = client->now_ms;
}

static void run_timers(NetClient *client) {
    bool has_cookie = client->cookie.kind == PROBE_COOKIE;
    if (client->state == NET_CONNECTING &&
        client->now_ms - client->started_ms >= (has_cookie ? CONNECT_MS : ANSWER_MS)) {
        fail(client, "does not answer; check the address, and that its UDP port is open");
    } else if (client->queue.failed) {
        fail(client, "cannot be sent any more");
    } else if (has_cookie && !client->peer) {
        client->peer = enet_host_connect(client->host, &client->address, 1, client->cookie.cookie);
        client->heard_ms = client->now_ms;
    } else if ((!has_cookie || client->now_ms - client->heard_ms >= QUIET_MS) &&
               client->now_ms - client->probed_ms >= PROBE_MS) {
        send_probe(client);
    }
    if (client->peer) {
        udp_tune_resends(client->peer);
    }
}

NetClientState net_client_receive(NetClient *client, int64_t now_ms) {
    if (!is_alive(client)) {
        return client->state;
    }
    client->now_ms = now_ms;
    ENetEvent event;
    errno = 0;
    int result = udp_host_service(client->host, &event);
    /* Once connected, such an error is an outage like any other, and may pass. */
    if (result < 0 && errno == ECONNREFUSED && client->state == NET_CONNECTING) {
        fail(client, "has no server running; check the address and the port");
    }
    if (result > 0) {
        handle(client, &event);
    }
    while (enet_host_check_events(client->host, &event) > 0) {
        handle(client, &event);
    }
    run_timers(client);
    return client->state;
}

static void send_message(void *context, const uint8_t *data, size_t size) {
    NetClient *client = context;
    if (client->state == NET_OPEN) {
        channel_send(client->channel, data, size);
    }
}

static size_t backlog(void *context) {
    const NetClient *client = context;
    return client->queue.backlog + (client->channel ? client->channel->outgoing_size : 0);
}

Link net_client_link(NetClient *client) {
    return (Link){.context = client, .send = send_message, .backlog = backlog};
}

void net_client_flush(NetClient *client) {
    if (client->state == NET_OPEN) {
        channel_flush(client->channel);
    }
    enet_host_flush(client->host);
}

NetClient *net_client_new(const NetClientConfig *config, int64_t now_ms, Error **error) {
    AUTO(NetClient) client = g_new(NetClient, 1);
    *client = (NetClient){.config = *config,
                          .address = udp_address(config->address),
                          .now_ms = now_ms,
                          .started_ms = now_ms};
    if (config->expected) {
        client->expected = *config->expected;
        client->config.expected = &client->expected;
    }
    client->host = udp_host_new(1, intercept, client);
    /* A connected socket hears only the server, and is told when nothing listens there. */
    if (!client->host || enet_socket_connect(client->host->socket, &client->address) != 0) {
        const char *cause = g_strerror(errno);
        char address[NET_ADDRESS_TEXT_SIZE];
        return error_null(error, ERROR_NETWORK, "cannot reach %s: %s",
                          net_address_format(address, config->address), cause);
    }
    keys_random(&client->token, sizeof client->token);
    send_probe(client);
    return TAKE(client);
}

int net_client_socket(const NetClient *client) {
    return client->host->socket;
}

int net_client_wait_ms(const NetClient *client) {
    bool settled = client->state == NET_OPEN && client->queue.backlog == 0;
    return settled ? IDLE_WAIT_MS : UDP_RESEND_CHECK_MS;
}

Fingerprint net_client_fingerprint(const NetClient *client) {
    return fingerprint_of(client->channel->peer_key);
}

unsigned net_client_round_trip_ms(const NetClient *client) {
    return client->channel ? client->queue.peer->roundTripTime : 0;
}

const char *net_client_problem(const NetClient *client) {
    return client->problem;
}

void net_client_free(NetClient *client) {
    if (client->peer) {
        net_client_flush(client);
        enet_peer_disconnect_now(client->peer, 0);
    }
    RELEASE(client->host, enet_host_destroy);
    RELEASE(client->channel, channel_free);
    g_free(client->problem);
    sodium_memzero(client, sizeof *client);
    g_free(client);
}
