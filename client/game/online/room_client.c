#include "game/online/room_client.h"

#include "base/macros.h"

#include <string.h>

enum {
    FOLLOW_US = 2 * PROTO_HOLD_UP_MS * 1000 /* to try a room's server, and then the usual one */
};

const char *const emote_words[EMOTE_COUNT] = {"Nice!", "Oops!", "Hi!", "GG"};

struct RoomClient {
    const OnlineContext *online;
    Queries *queries;
    OnlineRoom room;
    RoomMember members[PROTO_MAX_RACERS];
    OnlineQuery *course_query;
    RoomAction action;       /* the last */
    bool is_pending;         /* it is to be sent on connecting */
    int64_t follow_until_us; /* 0 unless it was sent elsewhere, and so outlasts failed attempts */
    uint32_t request;        /* of the last action */
    uint32_t rejoin_request;
    bool has_closed; /* the room's server has said so, which the others may not know yet */

    Activity activity; /* its lists are NULL until it is known */
    OpenRoom open_rooms[PROTO_MAX_LISTED];
    Visitor visitors[PROTO_MAX_LISTED];
    int64_t ask_activity_us;
};

RoomClient *room_client_new(const OnlineContext *online, Queries *queries) {
    return memory_copy(&(RoomClient){online, .queries = queries}, sizeof(RoomClient));
}

void room_client_free(RoomClient *client) {
    room_client_forget(client);
    free(client);
}

const OnlineRoom *room_client_room(const RoomClient *client) {
    return client->room.view.code[0] ? &client->room : NULL;
}

void room_client_forget(RoomClient *client) {
    online_query_free(client->course_query);
    *client = (RoomClient){client->online, .queries = client->queries};
}

static void send_action(RoomClient *client) {
    client->request = session_ask(
        client->online->session, (Message){.type = MSG_ROOM_ACTION, .room_action = client->action});
}

static void end_pending(RoomClient *client) {
    client->is_pending = false;
    client->follow_until_us = 0;
}

static void refuse_offline(RoomClient *client) {
    notices_add(client->online->notices, NOTICE_ROOM_REFUSED, true,
                "there is no connection to the server");
}

static void act(RoomClient *client, RoomAction action) {
    const OnlineContext *online = client->online;
    bool may_wait = online->status->state == ONLINE_CONNECTING && !room_client_room(client);
    if (!online->session && action.verb == ROOM_LEAVE) {
        room_client_forget(client);
    } else if (!online->session && !may_wait) {
        refuse_offline(client);
    } else {
        client->action = action;
        client->is_pending = !online->session;
        client->follow_until_us = 0;
        if (online->session) {
            send_action(client);
        }
    }
}

void room_client_act(RoomClient *client, RoomVerb verb, const char *text) {
    RoomAction action = {.verb = verb};
    MESSAGE_SET_TEXT(action.text, text ? text : "");
    act(client, action);
}

void room_client_act_with(RoomClient *client, RoomVerb verb, uint32_t number) {
    act(client, (RoomAction){verb, .number = number});
}

const Activity *room_client_activity(RoomClient *client) {
    const OnlineContext *online = client->online;
    if (online->session && online->now_us >= client->ask_activity_us) {
        client->ask_activity_us = online->now_us + ACTIVITY_REFRESH_US;
        session_ask(online->session, (Message){.type = MSG_ASK_ACTIVITY});
    }
    return client->activity.rooms ? &client->activity : NULL;
}

static void take_activity(RoomClient *client, const Activity *activity) {
    client->activity = *activity;
    client->activity.rooms =
        memcpy(client->open_rooms, activity->rooms, activity->room_count * sizeof(OpenRoom));
    client->activity.visitors =
        memcpy(client->visitors, activity->visitors, activity->visitor_count * sizeof(Visitor));
}

void room_client_connected(RoomClient *client) {
    if (client->follow_until_us == 0 && room_client_room(client)) {
        client->action = (RoomAction){.verb = client->room.me ? ROOM_JOIN : ROOM_WATCH};
        MESSAGE_SET_TEXT(client->action.text, client->room.view.code);
    } else if (!client->is_pending) {
        return;
    }
    client->is_pending = client->follow_until_us != 0;
    send_action(client);
    client->rejoin_request = room_client_room(client) ? client->request : 0;
}

bool room_client_follow(RoomClient *client, uint32_t request) {
    if (request == 0 || request != client->request || client->follow_until_us != 0 ||
        (request == client->rejoin_request && client->has_closed)) {
        return false;
    }
    RoomAction action = client->action;
    if (request != client->rejoin_request) {
        room_client_forget(client); /* any room that the player is in stays behind */
    }
    client->action = action;
    client->is_pending = true;
    client->follow_until_us = client->online->now_us + FOLLOW_US;
    return true;
}

void room_client_disconnected(RoomClient *client) {
    if (client->is_pending && client->online->now_us >= client->follow_until_us) {
        refuse_offline(client);
        end_pending(client);
    }
    client->request = client->rejoin_request = 0;
    client->activity = (Activity){0};
    client->ask_activity_us = 0;
}

static int by_rank(const void *a, const void *b) {
    const RoomMember *first = *(const RoomMember *const *)a;
    const RoomMember *second = *(const RoomMember *const *)b;
    if (first->rank == second->rank) {
        return (first > second) - (first < second);
    }
    return first->rank - 1 < second->rank - 1 ? -1 : 1; /* no rank wraps round to the end */
}

static void take_view(RoomClient *client, const RoomView *view) {
    OnlineRoom *room = &client->room;
    if (!client->course_query || strcmp(view->course, room->view.course) != 0) {
        online_query_free(client->course_query);
        client->course_query = queries_ask_course(client->queries, view->course);
        room->course = NULL;
    }
    /* The news took half a round trip to come, so all count down to the same moment. */
    if (view->round != room->view.round || strcmp(view->code, room->view.code) != 0) {
        int64_t left_ms = (int64_t)view->ends_in_ms - client->online->status->round_trip_ms / 2;
        room->ends_us = client->online->now_us + 1000 * MAX(left_ms, 1);
        room->starts_us = room->ends_us - INT64_C(1000000) * view->heat_s;
    }
    room->view = *view;
    room->view.members = client->members;
    room->me = NULL;
    for (size_t i = 0; i < view->count; i++) {
        client->members[i] = view->members[i];
        room->me = view->members[i].is_me ? &client->members[i] : room->me;
        room->standings[i] = &client->members[i];
    }
    qsort(room->standings, view->count, sizeof(const RoomMember *), by_rank);
}

void room_client_receive(RoomClient *client, const Message *message) {
    if (message->type == MSG_ROOM && message->room.code[0]) {
        end_pending(client);
        take_view(client, &message->room);
    } else if (message->type == MSG_ROOM) {
        uint32_t request = client->request;
        room_client_forget(client);
        client->request = request;
    } else if (message->type == MSG_GOODBYE) {
        const char *reason = message->failure.why.reason;
        client->has_closed |= room_client_room(client) && (strcmp(reason, REASON_CLOSING) == 0 ||
                                                           strcmp(reason, REASON_DRAINING) == 0);
    } else if (message->type == MSG_ACTIVITY) {
        take_activity(client, &message->activity);
    } else if (message->type == MSG_EMOTE) {
        notices_add(client->online->notices, NOTICE_EMOTE, false, "%s: %s", message->emote.name,
                    emote_words[message->emote.emote]);
    } else if (message->type == MSG_FAILURE && client->request != 0 &&
               message->request == client->request) {
        notices_add(client->online->notices, NOTICE_ROOM_REFUSED, true, "%s",
                    message->failure.why.detail);
        end_pending(client);
        if (message->request == client->rejoin_request) {
            room_client_forget(client);
        }
    }
}

void room_client_update(RoomClient *client) {
    const OnlineQuery *query = client->course_query;
    client->room.course = query ? query->course : NULL;
    if (query && query->state == QUERY_FAILED) {
        notices_add(client->online->notices, NOTICE_ROOM_REFUSED, true,
                    "the room's course cannot be had: %s", query->why.detail);
        room_client_act(client, ROOM_LEAVE, NULL);
        room_client_forget(client);
    }
}
