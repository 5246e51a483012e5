#include "websocket/server.h"

#include "base/array.h"
#include "base/macros.h"
#include "os/socket.h"
#include "os/wakeup.h"
#include "proto/bounds.h"
#include "proto/socket_login.h"
#include "websocket/stream.h"

#include <assert.h>
#include <errno.h>
#include <sodium.h>
#include <stdatomic.h>

#define FULL "The server is full; try again later."

enum {
    CHECK_PEERS_MS = 250,
    IDLE_WAIT_MS = 1000,
    MAX_BATCHES = 8,  /* of sockets read in one receive */
    MAX_ARRIVALS = 64 /* in one receive, as each will bring a signature to check */
};

static_assert(WS_PING_MS + WS_PONG_MS < PROTO_HOLD_UP_MS, "a live run must have time to resume");
static_assert((size_t)SOCKET_SERVER_KEY_SIZE == KEY_SIZE, "the challenge holds the server's key");

typedef enum {
    WS_FREE,
    WS_LOGGING_IN,
    WS_JOINED,
    WS_CLOSING
} WsPeerState;

typedef struct {
    ConnectionEntry entry;
    WsPeerState state;
    uint64_t generation;
    int64_t deadline_ms; /* for leaving its state; in WS_JOINED, for answering a ping */
    WsStream stream;
    size_t memory; /* as it stands in the server's sum */
    bool awaits_flush, awaits_room;
    uint8_t challenge[SOCKET_CHALLENGE_SIZE];
} WsPeer;

typedef struct {
    int socket;
    IpAddress address;
} WsArrival;

struct WsServer {
    WsServerConfig config;
    int poller;
    WsPeer *peers;      /* max_peers of them */
    size_t peers_used;  /* how many from the first have ever been */
    WsPeer **freed;     /* an array of those that are free again */
    WsPeer **unflushed; /* an array */
    int64_t now_ms, checked_ms;
    NetServerStats stats;

    /* Shared with the threads that adopt. */
    GAsyncQueue *arrivals;
    int wakeup;
    atomic_size_t sockets; /* of peers and arrivals */
    _Atomic uint64_t refused;
};

static PeerId id_of(const WsServer *server, const WsPeer *peer) {
    return peer->generation << 16 | (uint64_t)(peer - server->peers);
}

static WsPeer *find_joined(const WsServer *server, PeerId id) {
    WsPeer *peer = peer_slot(id) < server->peers_used ? &server->peers[peer_slot(id)] : NULL;
    return peer && peer->state == WS_JOINED && id_of(server, peer) == id ? peer : NULL;
}

static void count_memory(WsServer *server, WsPeer *peer) {
    size_t memory = ws_stream_memory(&peer->stream);
    server->stats.memory += memory - peer->memory;
    peer->memory = memory;
}

/* It is dropped at the next check, as the handler may be in the middle of a call about it. */
static void cut_off(WsServer *server, WsPeer *peer) {
    ws_stream_abort(&peer->stream);
    count_memory(server, peer);
}

static WsPeer *find_greediest(const WsServer *server, WsPeer *greediest) {
    for (WsPeer *peer = server->peers; peer < server->peers + server->peers_used; peer++) {
        if (peer->memory > greediest->memory && !peer->stream.has_failed) {
            greediest = peer;
        }
    }
    return greediest;
}

/* Call it after anything that changes what a peer's stream holds. When memory is short, whoever
 * holds most goes, or a few hoarders could keep all others from downloading a ghost. */
static void note_change(WsServer *server, WsPeer *peer) {
    size_t before = peer->memory;
    count_memory(server, peer);
    if (ws_stream_backlog(&peer->stream) > server->config.max_backlog) {
        cut_off(server, peer);
    } else if (peer->memory > MAX(before, WS_SMALL_MEMORY) &&
               server->stats.memory > server->config.max_memory) {
        cut_off(server, find_greediest(server, peer));
    }
}

static void await_flush(WsServer *server, WsPeer *peer) {
    note_change(server, peer);
    if (!peer->awaits_flush) {
        peer->awaits_flush = true;
        arrput(server->unflushed, peer);
    }
}

static void leave_state(WsServer *server, WsPeer *peer, WsPeerState next) {
    WsPeerState was = peer->state;
    peer->state = next;
    server->stats.logins_failed += was == WS_LOGGING_IN;
    if (was == WS_JOINED) {
        server->config.handler.left(server->config.handler.context, id_of(server, peer));
    }
}

static void drop(ConnectionEntry *entry) {
    WsServer *server = entry->server;
    WsPeer *peer = (WsPeer *)entry;
    poller_remove(server->poller, peer->stream.socket);
    ws_stream_clear(&peer->stream);
    count_memory(server, peer);
    connection_table_remove(server->config.connections, entry);
    arrput(server->freed, peer);
    server->sockets--;
    server->stats.peers--;
    leave_state(server, peer, WS_FREE);
}

/* For a peer whose stream is closing. */
static void begin_closing(WsServer *server, WsPeer *peer) {
    peer->deadline_ms = server->now_ms + NET_CLOSE_MS;
    await_flush(server, peer);
    leave_state(server, peer, WS_CLOSING);
}

static void log_in(WsServer *server, WsPeer *peer, const uint8_t *login, size_t size) {
    uint8_t text[SOCKET_SIGNED_SIZE];
    socket_login_text(text, peer->challenge);
    if (size != SOCKET_LOGIN_SIZE ||
        crypto_sign_verify_detached(login + PLAYER_KEY_SIZE, text, sizeof text, login) != 0) {
        ws_stream_close(&peer->stream, WSLAY_CODE_POLICY_VIOLATION, "The login is not valid.");
        return;
    }
    PlayerKey key;
    memcpy(key.bytes, login, sizeof key.bytes);
    peer->state = WS_JOINED;
    server->stats.logins++;
    const NetHandler *handler = &server->config.handler;
    handler->joined(handler->context, id_of(server, peer), peer->entry.address, &key);
}

static void on_message(void *context, const uint8_t *data, size_t size) {
    WsPeer *peer = context;
    WsServer *server = peer->entry.server;
    const NetHandler *handler = &server->config.handler;
    if (peer->state == WS_LOGGING_IN) {
        log_in(server, peer, data, size);
    } else if (size == 0) { /* a page's script can neither send a ping nor see one */
        ws_stream_send(&peer->stream, NULL, 0);
    } else {
        handler->received(handler->context, id_of(server, peer), data, size);
    }
}

static bool spend_idle_frame(void *context) {
    const WsPeer *peer = context;
    const WsServer *server = peer->entry.server;
    return connection_table_spend_idle_frame(server->config.connections, &peer->entry,
                                             server->now_ms);
}

static void read_peer(WsServer *server, WsPeer *peer) {
    WsStream *stream = &peer->stream;
    size_t size = ws_stream_receive(stream);
    server->stats.bytes_in += size;
    if (size > 0 && peer->state == WS_JOINED) {
        peer->entry.heard_ms = server->now_ms;
        peer->deadline_ms = INT64_MAX;
    }
    await_flush(server, peer);
    if (stream->has_failed) {
        drop(&peer->entry);
    } else if (stream->is_closing && peer->state != WS_CLOSING) {
        begin_closing(server, peer);
    }
}

static void open_peer(WsServer *server, const WsArrival *arrival) {
    WsPeer *peer =
        arrlenu(server->freed) > 0 ? arrpop(server->freed) : &server->peers[server->peers_used++];
    *peer = (WsPeer){.entry = {server, drop, arrival->address, .heard_ms = server->now_ms},
                     .state = WS_LOGGING_IN,
                     .generation = peer->generation + 1,
                     .deadline_ms = server->now_ms + NET_LOGIN_MS,
                     .stream = {.socket = arrival->socket,
                                .context = peer,
                                .received = on_message,
                                .spend_idle_frame = spend_idle_frame},
                     .awaits_flush = peer->awaits_flush,
                     .challenge = {PROTO_VERSION}};
    connection_table_add(server->config.connections, &peer->entry);
    server->stats.peers++;
    socket_keep_queues_short(arrival->socket);
    ws_stream_open(&peer->stream);
    peer->stream.has_failed = !poller_add(server->poller, arrival->socket, peer);

    memcpy(peer->challenge + 1, server->config.public_key, SOCKET_SERVER_KEY_SIZE);
    keys_random(peer->challenge + 1 + SOCKET_SERVER_KEY_SIZE, SOCKET_NONCE_SIZE);
    ws_stream_send(&peer->stream, peer->challenge, sizeof peer->challenge);
    await_flush(server, peer);
}

static void admit(WsServer *server, const WsArrival *arrival) {
    const WsServerConfig *config = &server->config;
    const NetHandler *handler = &config->handler;
    Admission admission = ADMISSION_TOO_MANY;
    if (!handler->admit || handler->admit(handler->context, arrival->address)) {
        bool is_full = server->stats.peers == config->max_peers;
        admission = connection_table_make_room(config->connections, arrival->address,
                                               is_full ? server : NULL);
    }
    if (admission == ADMISSION_GRANTED) {
        open_peer(server, arrival);
    } else {
        ws_server_refuse(server, arrival->socket, WS_CODE_TRY_LATER,
                         admission == ADMISSION_FULL ? FULL : WS_TOO_MANY);
        server->sockets--;
    }
}

static void take_arrivals(WsServer *server) {
    wakeup_clear(server->wakeup);
    for (int i = 0; i < MAX_ARRIVALS; i++) {
        AUTO_FREE WsArrival *arrival = g_async_queue_try_pop(server->arrivals);
        if (!arrival) {
            return;
        }
        admit(server, arrival);
    }
    wakeup_signal(server->wakeup);
}

static void check_peer(WsServer *server, WsPeer *peer) {
    peer->stream.idle_frames = 0;
    if (peer->state == WS_JOINED && server->now_ms >= peer->deadline_ms) {
        read_peer(server, peer); /* the fault may be ours, with its answer waiting */
    }
    bool is_late = server->now_ms >= peer->deadline_ms;
    if (peer->state == WS_FREE) {
        return;
    }
    if (peer->stream.has_failed || (is_late && peer->state != WS_LOGGING_IN)) {
        drop(&peer->entry);
    } else if (is_late) {
        ws_stream_close(&peer->stream, WS_CODE_TRY_LATER, "The login took too long.");
        begin_closing(server, peer);
    } else if (peer->deadline_ms == INT64_MAX &&
               server->now_ms - peer->entry.heard_ms >= WS_PING_MS) {
        peer->deadline_ms = server->now_ms + WS_PONG_MS;
        ws_stream_ping(&peer->stream);
        await_flush(server, peer);
    }
}

void ws_server_receive(WsServer *server, int64_t now_ms) {
    server->now_ms = now_ms;
    bool has_arrivals = false;
    void *ready[POLLER_BATCH];
    size_t count = POLLER_BATCH;
    for (int batch = 0; batch < MAX_BATCHES && count == POLLER_BATCH; batch++) {
        count = poller_wait(server->poller, ready, 0);
        for (size_t i = 0; i < count; i++) {
            has_arrivals |= !ready[i];
            if (ready[i]) {
                read_peer(server, ready[i]);
            }
        }
    }
    if (has_arrivals) {
        take_arrivals(server);
    }
    if (now_ms - server->checked_ms >= CHECK_PEERS_MS) {
        server->checked_ms = now_ms;
        for (size_t i = 0; i < server->peers_used; i++) {
            check_peer(server, &server->peers[i]);
        }
    }
}

static void flush_peer(WsServer *server, WsPeer *peer) {
    WsStream *stream = &peer->stream;
    /* Whoever paused for this backlog must get a turn when the socket has room for more. */
    bool was_long = ws_stream_backlog(stream) >= PROTO_BULK_BACKLOG;
    server->stats.bytes_out += ws_stream_flush(stream);
    note_change(server, peer);
    bool awaits_room = was_long || ws_stream_backlog(stream) > 0;
    if (peer->awaits_room != awaits_room) {
        peer->awaits_room = awaits_room;
        poller_watch_writing(server->poller, stream->socket, peer, awaits_room);
    }
}

void ws_server_flush(WsServer *server) {
    for (size_t i = 0; i < arrlenu(server->unflushed); i++) {
        WsPeer *peer = server->unflushed[i];
        peer->awaits_flush = false;
        if (peer->state != WS_FREE) {
            flush_peer(server, peer);
        }
    }
    arrfree(server->unflushed);
}

void ws_server_send(WsServer *server, PeerId id, const uint8_t *data, size_t size) {
    WsPeer *peer = find_joined(server, id);
    if (peer && !peer->stream.has_failed) {
        ws_stream_send(&peer->stream, data, size);
        await_flush(server, peer);
    }
}

size_t ws_server_backlog(const WsServer *server, PeerId id) {
    const WsPeer *peer = find_joined(server, id);
    /* One that is about to be dropped takes nothing more, and must not look as if it did. */
    return peer && !peer->stream.has_failed && !peer->stream.is_closing
               ? ws_stream_backlog(&peer->stream)
               : server->config.max_backlog;
}

void ws_server_close(WsServer *server, PeerId id) {
    WsPeer *peer = find_joined(server, id);
    if (peer) {
        peer->state = WS_CLOSING;
        ws_stream_close(&peer->stream, WSLAY_CODE_NORMAL_CLOSURE,
                        "The server closed the connection.");
        begin_closing(server, peer);
    }
}

void ws_server_adopt(WsServer *server, int socket, IpAddress address) {
    if (server->sockets++ >= server->config.max_peers + WS_SPARE_SOCKETS) {
        ws_server_refuse(server, socket, WS_CODE_TRY_LATER, FULL);
        server->sockets--;
        return;
    }
    WsArrival arrival = {socket, address};
    g_async_queue_push(server->arrivals, g_memdup2(&arrival, sizeof arrival));
    wakeup_signal(server->wakeup);
}

/* A client sends nothing before the challenge, so there is nothing to wait for. */
void ws_server_refuse(WsServer *server, int socket, uint16_t code, const char *reason) {
    server->refused++;
    WsStream stream = {.socket = socket};
    ws_stream_open(&stream);
    ws_stream_close(&stream, code, reason);
    ws_stream_flush(&stream);
    ws_stream_clear(&stream);
}

WsServer *ws_server_new(const WsServerConfig *config, Error **error) {
    assert(config->max_peers <= WS_MAX_PEERS);
    WsServer *server = g_new(WsServer, 1);
    *server = (WsServer){.config = *config,
                         .peers = g_new0(WsPeer, config->max_peers),
                         .arrivals = g_async_queue_new(),
                         .poller = poller_new(),
                         .wakeup = wakeup_new(NULL)};
    if (!poller_add(server->poller, server->wakeup, NULL)) {
        error_put(error, ERROR_NETWORK, "cannot serve WebSockets: %s", g_strerror(errno));
        RELEASE(server, ws_server_free);
    }
    return server;
}

int ws_server_poller(const WsServer *server) {
    return server->poller;
}

int ws_server_wait_ms(const WsServer *server) {
    return server->stats.peers > 0 ? CHECK_PEERS_MS : IDLE_WAIT_MS;
}

NetServerStats ws_server_stats(const WsServer *server) {
    NetServerStats stats = server->stats;
    stats.sockets_refused = server->refused;
    return stats;
}

void ws_server_free(WsServer *server) {
    for (WsArrival *arrival; (arrival = g_async_queue_try_pop(server->arrivals)); g_free(arrival)) {
        socket_close(arrival->socket);
    }
    for (size_t i = 0; i < server->peers_used; i++) {
        WsPeer *peer = &server->peers[i];
        if (peer->state != WS_FREE) {
            peer->state = WS_CLOSING;
            ws_stream_close(&peer->stream, WSLAY_CODE_GOING_AWAY, "The server is shutting down.");
            ws_stream_flush(&peer->stream);
            drop(&peer->entry);
        }
    }
    g_async_queue_unref(server->arrivals);
    wakeup_free(server->wakeup);
    socket_close(server->poller);
    arrfree(server->freed);
    arrfree(server->unflushed);
    g_free(server->peers);
    g_free(server);
}
