#include "socket_rig.h"

#include <sodium.h>
#include <sys/socket.h>

enum {
    STEP_MS = 250
};

static bool admit(void *rig, IpAddress address G_GNUC_UNUSED) {
    return ((SocketRig *)rig)->admits;
}

static void joined(void *context, PeerId peer, IpAddress address G_GNUC_UNUSED,
                   const PlayerKey *key) {
    SocketRig *rig = context;
    rig->joined++;
    rig->peer = peer;
    rig->key = *key;
}

static void echo(void *rig, PeerId peer, const uint8_t *data, size_t size) {
    assert_in_range(size, 1, PROTO_MAX_MESSAGE);
    ws_server_send(((SocketRig *)rig)->server, peer, data, size);
}

static void left(void *rig, PeerId peer G_GNUC_UNUSED) {
    ((SocketRig *)rig)->left++;
}

static void keep_message(void *context, const uint8_t *data, size_t size) {
    RigClient *client = context;
    client->messages++;
    g_byte_array_append(g_byte_array_set_size(client->last, 0), data, (guint)size);
}

int socket_rig_setup(void **state) {
    SocketRig *rig = *state = g_new(SocketRig, 1);
    *rig = (SocketRig){.config = {.public_key = {7},
                                  .max_peers = SOCKET_RIG_CLIENTS,
                                  .max_backlog = SOCKET_RIG_BACKLOG,
                                  .max_memory = SIZE_MAX,
                                  .handler = {rig, admit, joined, echo, left}},
                       .limits.total = SOCKET_RIG_CLIENTS,
                       .admits = true};
    return 0;
}

int socket_rig_teardown(void **state) {
    SocketRig *rig = *state;
    RELEASE(rig->server, ws_server_free);
    RELEASE(rig->config.connections, connection_table_free);
    for (size_t i = 0; i < rig->count; i++) {
        ws_stream_clear(&rig->clients[i].stream);
        g_byte_array_unref(rig->clients[i].last);
    }
    g_free(rig);
    return 0;
}

void socket_rig_settle(SocketRig *rig) {
    for (bool moved = true; moved;) {
        NetServerStats before = ws_server_stats(rig->server);
        size_t bytes = 0;
        for (RigClient *client = rig->clients; client < rig->clients + rig->count; client++) {
            bytes += ws_stream_flush(&client->stream);
        }
        ws_server_receive(rig->server, rig->now_ms);
        ws_server_flush(rig->server);
        for (RigClient *client = rig->clients; client < rig->clients + rig->count; client++) {
            client->stream.idle_frames = 0;
            bytes += client->is_deaf ? 0 : ws_stream_receive(&client->stream);
        }
        NetServerStats after = ws_server_stats(rig->server);
        moved = bytes > 0 || after.bytes_in != before.bytes_in;
    }
}

void socket_rig_pass(SocketRig *rig, int64_t ms) {
    for (; ms > 0; ms -= STEP_MS) {
        rig->now_ms += MIN(ms, STEP_MS);
        socket_rig_settle(rig);
    }
}

RigClient *socket_rig_dial(SocketRig *rig, const char *address) {
    if (!rig->server) {
        rig->config.connections = connection_table_new(rig->limits);
        rig->server = ws_server_new(&rig->config, NULL);
    }
    int ends[2];
    IpAddress from;
    assert_true(ip_address_parse(&from, address));
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &(int){PROTO_MAX_MESSAGE}, sizeof(int));
    RigClient *client = &rig->clients[rig->count++];
    *client = (RigClient){.stream = {.socket = ends[0],
                                     .is_client = true,
                                     .context = client,
                                     .received = keep_message},
                          .last = g_byte_array_new()};
    ws_stream_open(&client->stream);
    ws_server_adopt(rig->server, ends[1], from);
    socket_rig_settle(rig);
    return client;
}

void socket_rig_sign(const RigClient *client, uint8_t login[SOCKET_LOGIN_SIZE]) {
    assert_int_equal(client->last->len, SOCKET_CHALLENGE_SIZE);
    Identity identity = identity_from_secret((uint8_t[KEY_SIZE]){1});
    uint8_t text[SOCKET_SIGNED_SIZE];
    socket_login_text(text, client->last->data);
    memcpy(login, identity.key.bytes, PLAYER_KEY_SIZE);
    crypto_sign_detached(login + PLAYER_KEY_SIZE, NULL, text, sizeof text, identity.signing_key);
}

RigClient *socket_rig_join(SocketRig *rig, const char *address) {
    RigClient *client = socket_rig_dial(rig, address);
    if (!client->stream.is_closing) {
        uint8_t login[SOCKET_LOGIN_SIZE];
        socket_rig_sign(client, login);
        ws_stream_send(&client->stream, login, sizeof login);
        socket_rig_settle(rig);
        client->messages = 0;
        client->peer = rig->peer;
    }
    return client;
}
