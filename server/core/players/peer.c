#include "core/players/peer.h"

Peer *peer_ref(Peer *peer) {
    return g_rc_box_acquire(peer);
}

static void clear_peer(void *peer) {
    account_close(&((Peer *)peer)->account);
}

void peer_unref(Peer *peer) {
    g_rc_box_release_full(peer, clear_peer);
}

void peer_send(Peer *peer, const Message *message) {
    if (peer_is_listening(peer)) {
        uint8_t data[PROTO_MAX_MESSAGE];
        size_t size = message_write(message, data);
        peer->transport->send(peer->transport->context, peer->connection, data, size);
    }
}

void peer_list_send(const PeerList *peers, const Message *message) {
    for (GList *link = peers->active.head; link; link = link->next) {
        Peer *peer = link->data;
        if (peer->login == LOGIN_DONE) {
            peer_send(peer, message);
        }
    }
}

size_t peer_backlog(const Peer *peer) {
    const Transport *transport = peer->transport;
    return transport ? transport->backlog(transport->context, peer->connection) : 0;
}

bool peer_is_behind(const Peer *peer) {
    return peer_backlog(peer) > 2 * PROTO_BULK_BACKLOG;
}

void peer_fail(Peer *peer, uint32_t request, Failure failure) {
    peer_send(peer, &(Message){.type = MSG_FAILURE, .request = request, .failure = failure});
}

void peer_send_verdict(Peer *peer, MessageType type, uint32_t request, Verdict verdict,
                       int64_t since_ms) {
    if (!peer_is_listening(peer)) {
        return;
    }
    monitor_add(peer->list->monitor, METRIC_VERDICTS + verdict.status, 1);
    monitor_time_verdict(peer->list->monitor, peer_now_ms(peer) - since_ms);
    if (verdict.status == VERDICT_REFUSED) {
        g_debug("refused a run by %s: %s", peer->name, verdict.why.detail);
    }
    peer_send(peer, &(Message){.type = type, .request = request, .verdict = verdict});
}

void peer_dismiss(Peer *peer, Failure failure) {
    if (peer->dismissed) {
        return;
    }
    AUTO_FREE char *address = ip_address_format(peer->address);
    g_debug("dismissed %s: %s", address, failure.why.detail);
    monitor_add(peer->list->monitor, METRIC_DISMISSED, 1);

    peer_send(peer, &(Message){.type = MSG_GOODBYE, .failure = failure});
    peer->dismissed = true;
    g_queue_unlink(&peer->list->active, &peer->link);
    g_queue_push_tail_link(&peer->list->dismissed, &peer->link);
}

void peer_reject(Peer *peer, const char *what) {
    Why why = message_why("malformed", "the server received %s; update the game", what);
    peer_dismiss(peer, (Failure){.why = why});
}

Verdict verdict_refusal(Why why, uint32_t tick) {
    return (Verdict){.status = VERDICT_REFUSED, .why = why, .tick = tick};
}

Verdict verdict_retry(Why why) {
    return (Verdict){.status = VERDICT_RETRY, .why = why};
}

Failure failure_busy(void) {
    return (Failure){true, message_why("busy", "the server is busy; try again shortly")};
}

Failure failure_unreadable(void) {
    return (Failure){true, message_why("storage", "the server cannot read its records now")};
}

Failure failure_banned(void) {
    return (Failure){.why = message_why("banned", "you are banned from this server")};
}

Failure failure_erased(void) {
    return (Failure){.why =
                         message_why("erased", "your records have been erased from this server")};
}

Failure failure_from_error(const Error *error) {
    if (error->code == ERROR_IO) {
        g_warning("%s", error->message);
        return failure_unreadable();
    }
    return (Failure){false, message_why(error_reason(error), "%s", error->message)};
}

Failure failure_of_read(Store *store, const Error *error) {
    bool is_outage = error->code == ERROR_IO && !store_health(store).is_reachable;
    return is_outage ? failure_unreadable() : failure_from_error(error);
}
