#include "net/client.h"

#include "net/carrier.h"
#include "net/sieve.h"

#include <errno.h>
#include <sodium.h>

enum {
    KNOCK_MS = 300,
    ANSWER_MS = 5000,   /* for the first knock to be answered */
    CONNECT_MS = 12000, /* for all up to the login */
    PING_MS = 1000,
    DOUBT_MS = 2 * PING_MS, /* after this long a silence, knock to see if the server is there */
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
    ENetPeer *peer; /* NULL until the pass has come */
    Carrier carrier;
    Channel *channel; /* NULL until ENet has connected */

    uint32_t token;
    Knock pass; /* its kind is KNOCK_PASS once it has come */
    int64_t now_ms, started_ms, knocked_ms, heard_ms;
    int64_t reachable_ms; /* when a knock was first answered, since anything else was heard */
};

static bool is_alive(const NetClient *client) {
    return client->state == NET_CONNECTING || client->state == NET_OPEN;
}

PRINTF_LIKE(2, 3) static void fail(NetClient *client, const char *format, ...) {
    if (is_alive(client)) {
        va_list arguments;
        va_start(arguments, format);
        client->problem = g_strdup_vprintf(format, arguments);
        va_end(arguments);
        client->state = NET_CLOSED;
    }
}

static void hear_pass(NetClient *client, const Knock *knock) {
    if (knock->version != PROTO_VERSION) {
        fail(client, "speaks protocol version %u, and this program version %u: %s", knock->version,
             PROTO_VERSION,
             knock->version > PROTO_VERSION ? "update Ghostclimb to play there"
                                            : "ask its operator to update it");
    } else if (client->pass.kind != KNOCK_PASS) {
        client->pass = *knock;
    } else if (knock->instance != client->pass.instance) {
        fail(client, "has restarted");
    } else if (client->reachable_ms <= client->heard_ms) {
        client->reachable_ms = client->now_ms;
    } else if (client->channel && client->now_ms - client->reachable_ms >
                                      RESEND_MS + 2LL * net_client_round_trip_ms(client)) {
        /* What we resend would have been acknowledged by now. It answers knocks and nothing else:
         * it timed us out, or a router changed our port. */
        fail(client, "has lost the connection");
    }
}

static void hear_knock(NetClient *client, const Knock *knock) {
    bool is_refusal = client->peer && !client->channel && knock->pass == client->pass.pass;
    if (knock->kind == KNOCK_PASS && knock->token == client->token) {
        hear_pass(client, knock);
    } else if (knock->kind == KNOCK_FULL && is_refusal) {
        fail(client, "is full; try again later");
    } else if (knock->kind == KNOCK_TOO_MANY && is_refusal) {
        fail(client, "has had too many connections from your address; try again later");
    }
}

/* Returns 1 to keep the datagram from ENet. */
static int intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    NetClient *client = carrier_owner(host);
    Knock knock;
    if (knock_read(&knock, host->receivedData, host->receivedDataLength)) {
        hear_knock(client, &knock);
        return 1;
    }
    ConnectRequest request;
    if (sieve_datagram(host, &request) != SIEVE_TRAFFIC) {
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
        client->channel = channel_new_client(carrier_start(&client->carrier, event->peer, PING_MS));
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        bool silent = client->now_ms - client->heard_ms >= DOUBT_MS;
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
    ENetSocket probe = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress was;
    ENetAddress now;
    bool moved = probe != ENET_SOCKET_NULL && enet_socket_connect(probe, &client->address) == 0 &&
                 enet_socket_get_address(probe, &now) == 0 &&
                 enet_socket_get_address(client->host->socket, &was) == 0 && now.host != was.host;
    enet_socket_destroy(probe);
    return moved;
}

static void knock(NetClient *client) {
    if (has_moved(client)) {
        fail(client, "cannot be reached from this machine's old address");
    }
    Knock ask = {.version = PROTO_VERSION, .kind = KNOCK_ASK, .token = client->token};
    carrier_knock(client->host, &client->address, &ask);
    client->knocked_ms = client->now_ms;
}

static void keep_time(NetClient *client) {
    bool has_pass = client->pass.kind == KNOCK_PASS;
    if (client->state == NET_CONNECTING &&
        client->now_ms - client->started_ms >= (has_pass ? CONNECT_MS : ANSWER_MS)) {
        fail(client, "does not answer; check the address, and that its UDP port is open");
    } else if (client->carrier.failed) {
        fail(client, "cannot be sent any more");
    } else if (has_pass && !client->peer) {
        client->peer = enet_host_connect(client->host, &client->address, 1, client->pass.pass);
        client->heard_ms = client->now_ms;
    } else if ((!has_pass || client->now_ms - client->heard_ms >= DOUBT_MS) &&
               client->now_ms - client->knocked_ms >= KNOCK_MS) {
        knock(client);
    }
    if (client->peer) {
        carrier_tune_resends(client->peer);
    }
}

NetClientState net_client_receive(NetClient *client, int64_t now_ms) {
    if (!is_alive(client)) {
        return client->state;
    }
    client->now_ms = now_ms;
    ENetEvent event;
    errno = 0;
    int result = carrier_service(client->host, &event);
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
    keep_time(client);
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
    return client->carrier.backlog + (client->channel ? client->channel->outgoing_size : 0);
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
                          .address = carrier_address(config->address),
                          .now_ms = now_ms,
                          .started_ms = now_ms};
    if (config->expected) {
        client->expected = *config->expected;
        client->config.expected = &client->expected;
    }
    client->host = carrier_new_host(1, intercept, client);
    /* A connected socket hears only the server, and is told when nothing listens there. */
    if (!client->host || enet_socket_connect(client->host->socket, &client->address) != 0) {
        const char *cause = g_strerror(errno);
        char address[NET_ADDRESS_TEXT_SIZE];
        error_put(error, ERROR_NETWORK, "cannot reach %s: %s",
                  net_address_format(address, config->address), cause);
        return NULL;
    }
    keys_random(&client->token, sizeof client->token);
    knock(client);
    return TAKE(client);
}

int net_client_socket(const NetClient *client) {
    return client->host->socket;
}

int net_client_wait_ms(const NetClient *client) {
    bool settled = client->state == NET_OPEN && client->carrier.backlog == 0;
    return settled ? IDLE_WAIT_MS : CARRIER_RESEND_CHECK_MS;
}

void net_client_wait(const NetClient *client) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(client->host->socket, &condition, (enet_uint32)net_client_wait_ms(client));
}

Fingerprint net_client_fingerprint(const NetClient *client) {
    return fingerprint_of(client->channel->peer_key);
}

unsigned net_client_round_trip_ms(const NetClient *client) {
    return client->channel ? client->carrier.peer->roundTripTime : 0;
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
