#include "core/peer.h"

Ticket peer_ticket(const Peer *peer, uint32_t request) {
    return (Ticket){peer->core, peer->id, request};
}

Peer *peer_find(Core *core, PeerId id) {
    Peer *peer = core->slots[peer_slot(id)];
    return peer && peer->id == id && !peer->dismissed ? peer : NULL;
}

void peer_send(Peer *peer, const Message *message) {
    if (!peer->dismissed && !peer->absent) {
        const Transport *transport = &peer->core->config.transport;
        uint8_t data[PROTO_MAX_MESSAGE];
        transport->send(transport->context, peer->id, data, message_write(message, data));
    }
}

size_t peer_backlog(const Peer *peer) {
    const Transport *transport = &peer->core->config.transport;
    return transport->backlog(transport->context, peer->id);
}

void peer_fail(Peer *peer, uint32_t request, Failure failure) {
    peer_send(peer, &(Message){.type = MSG_FAILURE, .request = request, .failure = failure});
}

void peer_dismiss(Peer *peer, Failure failure) {
    if (peer->dismissed) {
        return;
    }
    Core *core = peer->core;
    char address[NET_ADDRESS_TEXT_SIZE];
    net_address_format(address, (NetAddress){.ip = peer->ip});
    g_debug("dismissed %s: %s", g_strdelimit(address, ":", '\0'), failure.why.detail);
    monitor_add(core->config.monitor, METRIC_DISMISSED, 1);

    peer_send(peer, &(Message){.type = MSG_GOODBYE, .failure = failure});
    peer->dismissed = true;
    g_queue_unlink(&core->peers, &peer->link);
    g_queue_push_tail_link(&core->dismissed, &peer->link);
}

void peer_reject(Peer *peer, const char *what) {
    Why why = message_why("malformed", "the server received %s; update the game", what);
    peer_dismiss(peer, (Failure){.why = why});
}

Failure failure_busy(void) {
    return (Failure){true, message_why("busy", "the server is busy; try again shortly")};
}

Failure failure_of(const Error *error) {
    if (error->code == ERROR_IO) {
        g_warning("%s", error->message);
        return (Failure){true, message_why("storage", "the server cannot read its records now")};
    }
    return (Failure){false, message_why(error_reason(error), "%s", error->message)};
}
