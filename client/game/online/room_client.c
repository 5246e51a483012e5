#include "game/online/room_client.h"

#include "base/macros.h"

#include <string.h>

struct RoomClient {
    const OnlineContext *online;
    Queries *queries;
    OnlineRoom room;
    RoomMember members[PROTO_MAX_RACERS];
    OnlineQuery *course_query;
    RoomAction next; /* to be sent on connecting, if has_next */
    bool has_next;
    uint32_t request; /* of the last action */
    uint32_t rejoin_request;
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

static uint32_t send_action(RoomClient *client, const RoomAction *action) {
    client->request = session_ask(client->online->session,
                                  (Message){.type = MSG_ROOM_ACTION, .room_action = *action});
    return client->request;
}

static void refuse_offline(RoomClient *client) {
    notices_add(client->online->notices, NOTICE_ROOM_REFUSED, true,
                "there is no connection to the server");
}

void room_client_act(RoomClient *client, RoomVerb verb, const char *text) {
    RoomAction action = {.verb = verb};
    MESSAGE_SET_TEXT(action.text, text ? text : "");
    if (client->online->session) {
        send_action(client, &action);
    } else if (verb == ROOM_LEAVE) {
        room_client_forget(client);
    } else if (client->online->status->state == ONLINE_CONNECTING) {
        client->next = action;
        client->has_next = true;
    } else {
        refuse_offline(client);
    }
}

void room_client_connected(RoomClient *client) {
    if (client->has_next) {
        client->has_next = false;
        send_action(client, &client->next);
    } else if (room_client_room(client)) {
        RoomAction action = {.verb = client->room.me ? ROOM_JOIN : ROOM_WATCH};
        MESSAGE_SET_TEXT(action.text, client->room.view.code);
        client->rejoin_request = send_action(client, &action);
    }
}

void room_client_disconnected(RoomClient *client) {
    if (client->has_next) {
        refuse_offline(client);
    }
    client->has_next = false;
    client->request = client->rejoin_request = 0;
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
        int64_t left_ms = (int64_t)view->starts_in_ms - client->online->status->round_trip_ms / 2;
        room->starts_us = client->online->now_us + 1000 * MAX(left_ms, 0);
    }
    room->view = *view;
    room->view.members = client->members;
    room->me = NULL;
    for (size_t i = 0; i < view->count; i++) {
        client->members[i] = view->members[i];
        room->me = view->members[i].is_me ? &client->members[i] : room->me;
    }
}

void room_client_receive(RoomClient *client, const Message *message) {
    if (message->type == MSG_ROOM && message->room.code[0]) {
        take_view(client, &message->room);
    } else if (message->type == MSG_ROOM) {
        uint32_t request = client->request;
        room_client_forget(client);
        client->request = request;
    } else if (message->type == MSG_FAILURE && client->request != 0 &&
               message->request == client->request) {
        notices_add(client->online->notices, NOTICE_ROOM_REFUSED, true, "%s",
                    message->failure.why.detail);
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
