#include "core/dispatch.h"

#include "core/events/standings.h"
#include "core/players/progress_sync.h"
#include "core/players/reporting.h"
#include "core/rooms/activity.h"
#include "store/tower_names.h"

#include <string.h>

typedef struct {
    Clock heard;
    size_t size;
    uint8_t data[];
} EarlyMessage;

static void watch(PeerParts *parts, const Watch *asked) {
    if (!room_is_in_match(&parts->guest)) {
        AUTO(Course) course = catalog_open(parts->boards->catalog, asked->course, NULL);
        AUTO(Broadcast) broadcast = course ? broadcast_open(parts->watcher.all, course) : NULL;
        watcher_follow(&parts->watcher, broadcast);
        watcher_prefer(&parts->watcher, asked->runner);
    }
}

/* The store's answer about a secret map's board would reveal that the map exists. */
static bool check_board_is_public(const PeerParts *parts, const Message *message, Error **error) {
    const char *board = message->type == MSG_ASK_BOARD    ? message->ask_board.board
                        : message->type == MSG_ASK_GHOSTS ? message->ask_ghosts.board
                                                          : NULL;
    return !board || catalog_check_public(parts->boards->catalog, board, error);
}

/* These count against LIMIT_REQUESTS, and MSG_FAILURE may answer them. */
static void route_request(PeerParts *parts, const Message *message) {
    Peer *peer = &parts->peer;
    Failure failure = {.retry = true};
    AUTO(Error) error = NULL;
    if (!account_spend(&peer->account, LIMIT_REQUESTS, 1, &failure.why)) {
        peer_fail(peer, message->request, failure);
    } else if (!check_board_is_public(parts, message, &error)) {
        peer_fail(peer, message->request, failure_from_error(error));
    } else if (message->type == MSG_RENAME) {
        login_rename(parts->logins, peer, message);
    } else if (message->type == MSG_DEVICE_ACTION) {
        devices_act(parts->devices, peer, message);
    } else if (message->type == MSG_SHARE_PROGRESS) {
        progress_sync(parts->boards->store, peer, message);
    } else if (message->type == MSG_REPORT) {
        reporting_receive(parts->logins->store, peer, message);
    } else if (message->type == MSG_ASK_BOARD) {
        lookup_send_page(parts->boards, peer, message);
    } else if (message->type == MSG_ASK_STANDINGS) {
        standings_send(parts->boards->store, peer, message);
    } else if (message->type == MSG_ASK_LEVELS) {
        lookup_send_levels(parts->boards, peer, message);
    } else if (message->type == MSG_ASK_DAILY) {
        lookup_send_daily(parts->boards->dailies, peer, message);
    } else if (message->type == MSG_WATCH) {
        watch(parts, &message->watch);
    } else if (message->type == MSG_TOWER_WORD) {
        store_keep_tower_word(parts->boards->store, message->course);
    } else if (message->type == MSG_ROOM_ACTION) {
        room_act(&parts->guest, message);
    } else if (message->type == MSG_ASK_ACTIVITY) {
        activity_send(parts->guest.rooms, peer, message->request);
    } else {
        downloads_ask(&parts->downloads, message);
    }
}

static void route(PeerParts *parts, const uint8_t *data, size_t size) {
    Peer *peer = &parts->peer;
    Message message;
    if (!message_read_from_client(&message, data, size)) {
        peer_reject(peer, "a malformed message");
    } else if ((message.type == MSG_HELLO) != (peer->login == LOGIN_AWAITED)) {
        peer_reject(peer, "a message out of turn");
    } else if (message.type == MSG_LIVE_INPUTS) {
        live_add_inputs(&parts->live, message.inputs);
    } else if (message.type == MSG_LIVE_START) {
        live_start(&parts->live, &message);
    } else if (message.type == MSG_LIVE_END) {
        live_end(&parts->live, &message);
    } else if (message.type == MSG_HELLO) {
        login_hello(parts->logins, peer, &message);
    } else if (message.type == MSG_SUBMIT) {
        uploads_start(&parts->uploads, &message);
    } else if (message.type == MSG_PIECE) {
        uploads_add(&parts->uploads, message.piece);
    } else if (message.type == MSG_CANCEL) {
        downloads_cancel(&parts->downloads, message.request);
    } else {
        route_request(parts, &message);
    }
}

static size_t early_cost(size_t size) {
    return sizeof(GList) + sizeof(EarlyMessage) + size;
}

void dispatch_message(Peer *peer, const uint8_t *data, size_t size) {
    bool is_early = peer->login == LOGIN_PENDING;
    Failure failure = {.retry = true};
    if (!account_spend(&peer->account, LIMIT_MESSAGES, 1, &failure.why) ||
        (is_early && !account_reserve(&peer->account, early_cost(size), &failure.why))) {
        peer_dismiss(peer, failure);
    } else if (is_early) {
        EarlyMessage *early = g_malloc(sizeof *early + size);
        *early = (EarlyMessage){peer->list->now, size};
        memcpy(early->data, data, size);
        g_queue_push_tail(&peer_parts(peer)->early, early);
    } else {
        peer->heard = peer->list->now;
        route(peer_parts(peer), data, size);
    }
}

void dispatch_early(Peer *peer) {
    PeerParts *parts = peer_parts(peer);
    while (!peer->dismissed && parts->early.length > 0) {
        AUTO_FREE EarlyMessage *early = g_queue_pop_head(&parts->early);
        account_release(&peer->account, early_cost(early->size));
        peer->heard = early->heard;
        route(parts, early->data, early->size);
    }
}
