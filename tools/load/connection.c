#include "load/connection.h"

#include "base/text.h"
#include "os/socket.h"
#include "proto/socket_login.h"
#include "websocket/stream.h"

#include <errno.h>
#include <glib.h>
#include <sodium.h>

enum {
    HTTP_PORT = 80,
    HANDSHAKE_KEY_SIZE = 16,
    MAX_ANSWER = 8192,
    CONNECT_MS = 12000,
    BUSY_WAIT_MS = 5,
    IDLE_WAIT_MS = 1000
};

struct LoadConnection {
    NetClient *udp; /* if NULL, the rest serves */

    NetClientConfig config;
    NetClientState state;
    char *problem;
    int64_t started_ms;

    GString *request; /* what is left to send of it */
    GString *answer;  /* so far; NULL once the stream is open */
    char *accept;     /* what the answer must hold */
    WsStream stream;
};

bool load_target_resolve(LoadTarget *target, const char *text, Error **error) {
    *target = (LoadTarget){.text = text};
    if (!strstr(text, "://")) {
        return server_name_parse(&target->name, text, error) &&
               server_name_resolve(&target->name, &target->udp, error);
    }
    g_autoptr(GUri) uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    if (!host || !g_str_equal(g_uri_get_scheme(uri), "ws") || *g_uri_get_path(uri) != '/' ||
        g_strlcpy(target->path, g_uri_get_path(uri), sizeof target->path) >= sizeof target->path) {
        return error_set(error, ERROR_USAGE,
                         "expected ws://HOST:PORT/socket, without TLS, not '%s'", text);
    }
    g_snprintf(target->host, sizeof target->host, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host,
               g_uri_get_port(uri) >= 0 ? g_uri_get_port(uri) : HTTP_PORT);
    return tcp_address_resolve(&target->tcp, target->host, error);
}

/* `detail` may be NULL. */
static void fail(LoadConnection *connection, const char *problem, const char *detail) {
    if (connection->state != NET_CLOSED) {
        AUTO_FREE char *whole = g_strjoin(": ", problem, detail, NULL);
        connection->problem = text_printable(whole);
        connection->state = NET_CLOSED;
    }
}

static void log_in(LoadConnection *connection, const uint8_t *challenge, size_t size) {
    if (size != SOCKET_CHALLENGE_SIZE || challenge[0] != PROTO_VERSION) {
        fail(connection, "speaks another version of the protocol", NULL);
        return;
    }
    const Identity *identity = &connection->config.identity;
    uint8_t text[SOCKET_SIGNED_SIZE];
    uint8_t login[SOCKET_LOGIN_SIZE];
    socket_login_text(text, challenge);
    memcpy(login, identity->key.bytes, PLAYER_KEY_SIZE);
    crypto_sign_detached(login + PLAYER_KEY_SIZE, NULL, text, sizeof text, identity->signing_key);
    ws_stream_send(&connection->stream, login, sizeof login);
    connection->state = NET_OPEN;
}

static void on_message(void *context, const uint8_t *data, size_t size) {
    LoadConnection *connection = context;
    if (connection->state == NET_CONNECTING) {
        log_in(connection, data, size);
    } else if (!connection->config.received(connection->config.context, data, size)) {
        fail(connection, "sent a malformed message", NULL);
    }
}

/* Leaves the request to be sent once the socket has connected. */
static int open_socket(LoadConnection *connection, const LoadTarget *target, Error **error) {
    int socket = socket_connect_tcp(target->tcp);
    if (socket < 0) {
        error_put(error, ERROR_NETWORK, "cannot reach %s: %s", target->host, g_strerror(errno));
        return -1;
    }
    socket_keep_queues_short(socket);
    uint8_t random[HANDSHAKE_KEY_SIZE];
    keys_random(random, sizeof random);
    AUTO_FREE char *key = g_base64_encode(random, sizeof random);
    connection->request = g_string_new(NULL);
    connection->answer = g_string_new(NULL);
    connection->accept = ws_accept_key(key);
    connection->stream = (WsStream){
        .socket = socket, .is_client = true, .context = connection, .received = on_message};
    g_string_printf(connection->request,
                    "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
                    target->path, target->host, key);
    ws_stream_open(&connection->stream);
    return socket;
}

static void read_answer(LoadConnection *connection, const char *end) {
    g_autoptr(GString) answer = TAKE(connection->answer);
    if (g_str_has_prefix(answer->str, "HTTP/1.1 101") && strstr(answer->str, connection->accept)) {
        ws_stream_feed(&connection->stream, (const uint8_t *)end,
                       answer->len - (size_t)(end - answer->str));
    } else {
        fail(connection, "is no game's socket",
             g_string_truncate(answer, strcspn(answer->str, "\r"))->str);
    }
}

static void shake_hands(LoadConnection *connection) {
    int socket = connection->stream.socket;
    char data[MAX_ANSWER];
    size_t sent = 0;
    size_t size = 0;
    if ((connection->request->len > 0 &&
         !socket_write(socket, connection->request->str, connection->request->len, &sent)) ||
        !socket_read(socket, data, sizeof data, &size)) {
        fail(connection,
             errno == ECONNREFUSED ? "has no server running; check the address and the port"
                                   : "closed the connection",
             NULL);
        return;
    }
    g_string_erase(connection->request, 0, (gssize)sent);
    g_string_append_len(connection->answer, data, (gssize)size);
    const char *gap = strstr(connection->answer->str, "\r\n\r\n");
    if (gap || connection->answer->len > MAX_ANSWER) {
        read_answer(connection, gap ? gap + strlen("\r\n\r\n")
                                    : connection->answer->str + connection->answer->len);
    }
}

LoadConnection *load_connection_open(const LoadTarget *target, NetClientConfig config,
                                     int64_t now_ms, int *socket, Error **error) {
    config.address = target->udp;
    config.expected = target->name.has_fingerprint ? &target->name.fingerprint : NULL;
    AUTO_FREE LoadConnection *connection = g_new(LoadConnection, 1);
    *connection = (LoadConnection){.config = config, .started_ms = now_ms};
    if (*target->path) {
        *socket = open_socket(connection, target, error);
    } else {
        connection->udp = net_client_new(&config, now_ms, error);
        *socket = connection->udp ? net_client_socket(connection->udp) : -1;
    }
    return *socket >= 0 ? TAKE(connection) : NULL;
}

NetClientState load_connection_receive(LoadConnection *connection, bool is_readable,
                                       int64_t now_ms) {
    if (connection->udp) {
        return net_client_receive(connection->udp, now_ms);
    }
    WsStream *stream = &connection->stream;
    stream->idle_frames = 0;
    if (connection->answer) {
        shake_hands(connection);
    } else if (is_readable) {
        ws_stream_receive(stream);
    }
    if (stream->is_closing || stream->has_failed) {
        fail(connection, "closed the connection", stream->reason);
    } else if (connection->state == NET_CONNECTING &&
               now_ms - connection->started_ms >= CONNECT_MS) {
        fail(connection, "does not answer; check the address, and that its TCP port is open", NULL);
    }
    return connection->state;
}

static void send_message(void *stream, const uint8_t *data, size_t size) {
    ws_stream_send(stream, data, size);
}

static size_t backlog(void *stream) {
    return ws_stream_backlog(stream);
}

Link load_connection_link(LoadConnection *connection) {
    return connection->udp ? net_client_link(connection->udp)
                           : (Link){&connection->stream, send_message, backlog};
}

int load_connection_flush(LoadConnection *connection) {
    if (connection->udp) {
        net_client_flush(connection->udp);
        return net_client_wait_ms(connection->udp);
    }
    ws_stream_flush(&connection->stream);
    bool has_unsent = connection->request->len > 0 || ws_stream_backlog(&connection->stream) > 0;
    return has_unsent ? BUSY_WAIT_MS : IDLE_WAIT_MS;
}

const char *load_connection_problem(const LoadConnection *connection) {
    const char *problem =
        connection->udp ? net_client_problem(connection->udp) : connection->problem;
    return problem ? problem : "shows another key than the one given";
}

void load_connection_close(LoadConnection *connection) {
    if (connection->state == NET_OPEN) {
        ws_stream_close(&connection->stream, WSLAY_CODE_NORMAL_CLOSURE, "");
        ws_stream_flush(&connection->stream);
    }
    if (connection->udp) {
        net_client_free(connection->udp);
    } else {
        ws_stream_clear(&connection->stream);
        g_string_free(connection->request, TRUE);
    }
    if (connection->answer) {
        g_string_free(connection->answer, TRUE);
    }
    g_free(connection->accept);
    g_free(connection->problem);
    g_free(connection);
}
