#include "base/sha256.h"
#include "game/online/parts.h"

#include "base/text.h"
#include "replay/course_spec.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_EVENTS_PER_UPDATE = 100, /* so that a crowd of ghosts arrives over several frames */
    BUSY_WAIT_MS = 15,
    IDLE_WAIT_MS = 1000,
};

static void set_problem(Online *online, OnlineState state, const char *problem) {
    free(online->problem);
    online->status.problem = online->problem = text_printable(problem);
    online->status.state = state;
    online->changed = true;
}

static void end_session(Online *online) {
    if (online->session) {
        run_part_disconnected(online);
        post_part_disconnected(online);
        query_part_disconnected(online);
        rivals_part_disconnected(online);
        online->rename_request = 0;
        RELEASE(online->session, session_free);
    }
    room_part_disconnected(online);
    online->share_address[0] = '\0';
}

/* Until a server's key is known, runs wait for it under its address. */
static void name_destination_by_address(const UplinkTarget *target, char *destination) {
    AUTO_FREE char *address = server_name_format(&target->name);
    if (target->solo) {
        text_store(destination, ONLINE_DESTINATION_SIZE, "solo");
    } else {
        snprintf(destination, ONLINE_DESTINATION_SIZE, "at-%016" PRIx64,
                 sha256_short(address, strlen(address)));
    }
}

static void learn_key(Online *online, const Fingerprint *fingerprint) {
    fingerprint_format(online->status.fingerprint, fingerprint);
    if (!online->target.solo) {
        name_destination_by_address(&online->target, online->destination);
        outbox_redirect(online->outbox, online->destination, online->status.fingerprint);
        MESSAGE_SET_TEXT(online->destination, online->status.fingerprint);
    }
}

void online_start_over(Online *online) {
    end_session(online);
    run_part_give_up(online);
    room_part_clear(online);
    daily_part_clear(online);
    online->status = (OnlineStatus){.solo = online->target.solo,
                                    .hosting = online->target.hosting,
                                    .address = online->address,
                                    .share_address = online->share_address};
    MESSAGE_SET_TEXT(online->status.name, online->chosen_name);
    set_problem(online, ONLINE_CONNECTING, "");
    online->has_asked_name = false;
    name_destination_by_address(&online->target, online->destination);
    if (online->target.name.has_fingerprint) {
        learn_key(online, &online->target.name.fingerprint);
    }
    uplink_aim(online->uplink, &online->target);
}

static void aim(Online *online, const UplinkTarget *target, const char *address) {
    char *copy = g_strstrip(text_copy(address));
    free(online->address);
    online->address = copy;
    online->target = *target;
    online_start_over(online);
}

bool online_choose_server(Online *online, const char *server, Error **error) {
    UplinkTarget target = {.solo = !server};
    if (server && !server_name_parse(&target.name, server, error)) {
        return false;
    }
    aim(online, &target, server ? server : "");
    return true;
}

void online_set_hosting(Online *online, bool hosting) {
    if (hosting != online->target.hosting) {
        aim(online, &(UplinkTarget){.solo = true, .hosting = hosting}, "");
    }
}

void online_trust_new_key(Online *online) {
    if (online->status.state != ONLINE_KEY_CHANGED) {
        return;
    }
    UplinkTarget target = online->target;
    target.pin_first = true;
    target.name.has_fingerprint =
        fingerprint_parse(&target.name.fingerprint, online->status.new_fingerprint);
    outbox_redirect(online->outbox, online->destination, online->status.new_fingerprint);
    AUTO_FREE char *address = g_strndup(online->address, strcspn(online->address, "#"));
    aim(online, &target, address);
}

void online_retry_now(Online *online) {
    uplink_hurry(online->uplink);
}

void online_hear(void *context, const Message *message, Blob *blob) {
    Online *online = context;
    if (message->type == MSG_WELCOME) {
        MESSAGE_SET_TEXT(online->status.server_name, message->welcome.server_name);
        set_problem(online, ONLINE_CONNECTED, "");
        notices_say(&online->notices, NOTICE_CONNECTED, false, "%s", online->status.server_name);
    } else if (message->type == MSG_GOODBYE) {
        free(online->goodbye);
        online->goodbye = text_copy(message->failure.why.detail);
    }
    identity_part_hear(online, message);
    run_part_hear(online, message);
    post_part_hear(online, message);
    daily_part_hear(online, message);
    query_part_hear(online, message, blob);
    rivals_part_hear(online, message);
    room_part_hear(online, message);
}

static void begin_session(Online *online, const UplinkEvent *event) {
    learn_key(online, &event->fingerprint);
    RELEASE(online->goodbye, free);
    if (online->target.hosting) {
        net_address_format(online->share_address, event->shared);
        if (event->shared.port == PROTO_DEFAULT_PORT) {
            *strchr(online->share_address, ':') = '\0';
        }
        online->status.share_port = event->shared.port;
    }
    Hello hello = identity_part_hello(online);
    online->session =
        session_new(uplink_link(online->uplink), (SessionListener){online, online_hear}, &hello);
    room_part_connected(online);
    rivals_part_connected(online);
    run_part_connected(online);
}

static void receive(Online *online, Blob *message) {
    if (online->session && !session_receive(online->session, message->data, message->size)) {
        end_session(online);
        uplink_hang_up(online->uplink);
    }
}

static void handle(Online *online, const UplinkEvent *event) {
    switch (event->kind) {
    case UPLINK_EXPECTS:
        learn_key(online, &event->fingerprint);
        break;
    case UPLINK_OPEN:
        begin_session(online, event);
        break;
    case UPLINK_MESSAGE:
        receive(online, event->message);
        break;
    case UPLINK_DOWN:
        end_session(online);
        set_problem(online, ONLINE_OFFLINE, online->goodbye ? online->goodbye : event->problem);
        RELEASE(online->goodbye, free);
        break;
    case UPLINK_WRONG_KEY:
        end_session(online);
        fingerprint_format(online->status.new_fingerprint, &event->fingerprint);
        set_problem(online, ONLINE_KEY_CHANGED,
                    "the server's key has changed, so someone may be posing as it; trust the new "
                    "key only if its operator confirms it");
        break;
    }
}

void online_update_parts(Online *online) {
    run_part_update(online);
    post_part_update(online);
    daily_part_update(online);
    query_part_update(online);
    room_part_update(online);
    rivals_part_update(online);
    if (online->session) {
        session_update(online->session, online->now_us / 1000);
    }
}

bool online_update(Online *online, int64_t now_us) {
    online->now_us = now_us;
    online->status.round_trip_ms = online->session ? uplink_round_trip_ms(online->uplink) : 0;
    online->changed |= worker_poll(online->worker);
    online->has_more = true;
    for (int i = 0; i < MAX_EVENTS_PER_UPDATE && online->has_more; i++) {
        AUTO(UplinkEvent) event = uplink_next_event(online->uplink);
        online->has_more = event != NULL;
        if (event) {
            handle(online, event);
            online->changed = true;
        }
    }
    online_update_parts(online);
    bool changed = online->changed;
    online->changed = false;
    return changed;
}

int online_wait_ms(const Online *online) {
    if (online->has_more || online->changed) {
        return 0;
    }
    bool busy = worker_is_busy(online->worker) || run_part_is_busy(online) ||
                (online->session && session_is_uploading(online->session));
    return busy ? BUSY_WAIT_MS : IDLE_WAIT_MS;
}

const OnlineStatus *online_status(const Online *online) {
    return &online->status;
}

const OnlineNotice *online_next_notice(Online *online) {
    return notices_next(&online->notices);
}

Online *online_new(const OnlineConfig *config) {
    Online *online = memory_new(Online, 1);
    online->folder = text_copy(config->folder);
    online->worker = worker_new();
    online->outbox = outbox_new(config->folder, online->worker, &online->notices);
    online->uplink = uplink_new(config);
    MESSAGE_SET_TEXT(online->chosen_name, config->name ? config->name : "");
    post_part_start(online);
    AUTO(Error) error = NULL;
    if (!online_choose_server(online, config->server, &error)) {
        notices_say(&online->notices, NOTICE_TROUBLE, true, "%s. Playing solo", error->message);
        online_choose_server(online, NULL, NULL);
    }
    return online;
}

void online_clear_parts(Online *online) {
    online_run_abandon(online);
    worker_drain(online->worker);
    end_session(online);
    run_part_clear(online);
    room_part_clear(online);
    daily_part_clear(online);
    rivals_part_choose(online, NULL);
    free(online->folder);
    free(online->address);
    free(online->problem);
    free(online->goodbye);
}

void online_free(Online *online) {
    online_clear_parts(online);
    outbox_free(online->outbox);
    notices_clear(&online->notices);
    worker_free(online->worker);
    uplink_free(online->uplink);
    free(online);
}
