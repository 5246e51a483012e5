#include "core/dispatch.h"

#include "core/lookup.h"
#include "core/peer.h"

#include <string.h>

typedef struct {
    Clock heard;
    size_t size;
    uint8_t data[];
} EarlyMessage;

static const struct {
    void (*handle)(Peer *peer, const Message *message);
    bool is_request; /* it counts against LIMIT_REQUESTS, and MSG_FAILURE may answer it */
} routes[MSG_TYPE_COUNT] = {
    [MSG_RENAME] = {login_rename, true},
    [MSG_SUBMIT] = {uploads_start, false},
    [MSG_PIECE] = {uploads_add, false},
    [MSG_ASK_BOARD] = {lookup_send_page, true},
    [MSG_ASK_LEVELS] = {lookup_send_levels, true},
    [MSG_ASK_DAILY] = {lookup_send_daily, true},
    [MSG_ASK_GHOSTS] = {downloads_ask, true},
    [MSG_ASK_RUN] = {downloads_ask, true},
    [MSG_ASK_LEVEL] = {downloads_ask, true},
    [MSG_CANCEL] = {downloads_cancel, false},
    [MSG_LIVE_START] = {live_start, false},
    [MSG_LIVE_INPUTS] = {live_add_inputs, false},
    [MSG_LIVE_END] = {live_end, false},
    [MSG_WATCH] = {stage_watch, true},
    [MSG_ROOM_ACTION] = {room_act, true},
};

static void route(Peer *peer, const uint8_t *data, size_t size) {
    Message message;
    Failure failure;
    if (!message_read_from_client(&message, data, size)) {
        peer_reject(peer, "a malformed message");
    } else if ((message.type == MSG_HELLO) != (peer->login.phase == LOGIN_AWAITED)) {
        peer_reject(peer, "a message out of turn");
    } else if (message.type == MSG_HELLO) {
        login_hello(peer, &message);
    } else if (routes[message.type].is_request &&
               !account_spend(&peer->account, LIMIT_REQUESTS, 1, &failure.why)) {
        failure.retry = true;
        peer_fail(peer, message.request, failure);
    } else {
        routes[message.type].handle(peer, &message);
    }
}

static size_t early_cost(size_t size) {
    return sizeof(GList) + sizeof(EarlyMessage) + size;
}

static void keep_early(Peer *peer, const uint8_t *data, size_t size) {
    Failure failure = {.retry = true};
    if (!account_hold(&peer->account, early_cost(size), &failure.why)) {
        peer_dismiss(peer, failure);
        return;
    }
    EarlyMessage *early = g_malloc(sizeof *early + size);
    early->heard = peer->core->now;
    early->size = size;
    memcpy(early->data, data, size);
    g_queue_push_tail(&peer->login.early, early);
}

void dispatch_message(Peer *peer, const uint8_t *data, size_t size) {
    Why why;
    if (!account_spend(&peer->account, LIMIT_MESSAGES, 1, &why)) {
        peer_dismiss(peer, (Failure){true, why});
    } else if (peer->login.phase == LOGIN_PENDING) {
        keep_early(peer, data, size);
    } else {
        peer->heard = peer->core->now;
        route(peer, data, size);
    }
}

void dispatch_early(Peer *peer) {
    while (!peer->dismissed && peer->login.early.length > 0) {
        AUTO_FREE EarlyMessage *early = g_queue_pop_head(&peer->login.early);
        account_release(&peer->account, early_cost(early->size));
        peer->heard = early->heard;
        route(peer, early->data, early->size);
    }
}

void dispatch_clear(Peer *peer) {
    g_queue_clear_full(&peer->login.early, g_free);
}
